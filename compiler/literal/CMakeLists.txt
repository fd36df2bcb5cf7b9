ruse_add_module(ruse_literal ruse_syntax ruse_runtime fmt::fmt)
