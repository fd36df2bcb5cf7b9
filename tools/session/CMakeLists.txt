ruse_add_module(ruse_session ruse_driver ruse_terminal ruse_arena ruse_runtime fmt::fmt)
