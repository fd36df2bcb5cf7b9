ruse_add_module(ruse_live ruse_debug ruse_view)
