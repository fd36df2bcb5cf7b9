ruse_add_module(ruse_ir ruse_runtime fmt::fmt)
