ruse_add_module(ruse_warnings ruse_syntax fmt::fmt)
