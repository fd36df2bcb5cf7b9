ruse_add_module(ruse_syntax fmt::fmt)
