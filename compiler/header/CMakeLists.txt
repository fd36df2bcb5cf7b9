ruse_add_module(ruse_header ruse_syntax ruse_runtime fmt::fmt)
