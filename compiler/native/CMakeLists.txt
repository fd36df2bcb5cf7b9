ruse_add_module(ruse_native fmt::fmt)
