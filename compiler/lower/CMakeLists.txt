ruse_add_module(ruse_lower ruse_ir ruse_syntax fmt::fmt)
