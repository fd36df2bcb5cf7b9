find_package(PkgConfig REQUIRED)
pkg_check_modules(liburiparser REQUIRED IMPORTED_TARGET liburiparser)

ruse_add_module(ruse_lsp ruse_common ruse_format PkgConfig::liburiparser)
target_include_directories(ruse_lsp SYSTEM PRIVATE ${RUSE_UTFCPP_INCLUDE_DIR})
