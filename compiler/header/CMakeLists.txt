ruse_add_module(ruse_header fmt::fmt)
