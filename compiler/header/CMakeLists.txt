ruse_add_module(ruse_header ruse_runtime fmt::fmt)
