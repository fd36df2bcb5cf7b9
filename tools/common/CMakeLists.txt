ruse_add_module(ruse_common ruse_driver fmt::fmt)
