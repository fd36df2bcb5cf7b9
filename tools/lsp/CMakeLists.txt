ruse_add_module(ruse_lsp ruse_common ruse_format)
target_include_directories(ruse_lsp SYSTEM PRIVATE ${RUSE_UTFCPP_INCLUDE_DIR})
