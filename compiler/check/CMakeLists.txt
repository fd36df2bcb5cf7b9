ruse_add_module(ruse_check ruse_syntax ruse_literal ruse_warnings ruse_runtime fmt::fmt)
