ruse_add_module(ruse_odds ruse_why)
