ruse_add_module(ruse_ir ruse_platform ruse_runtime fmt::fmt)
