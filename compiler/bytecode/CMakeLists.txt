ruse_add_module(ruse_bytecode ruse_ir ruse_runtime fmt::fmt)
