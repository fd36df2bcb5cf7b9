find_package(Threads REQUIRED)

ruse_add_module(ruse_debug ruse_game_link ruse_lsp ruse_odds ruse_replay ruse_testing Threads::Threads)
