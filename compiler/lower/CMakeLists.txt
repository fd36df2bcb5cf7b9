ruse_add_module(ruse_lower ruse_syntax fmt::fmt)
