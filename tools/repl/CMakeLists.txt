find_package(PkgConfig REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)
ruse_add_module(ruse_repl ruse_testing ruse_timeline ruse_why ruse_odds PkgConfig::libedit)
