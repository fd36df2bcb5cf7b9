ruse_add_module(ruse_terminal ruse_syntax fmt::fmt)
