find_package(nlohmann_json 3.9 REQUIRED)

ruse_add_module(ruse_lsp ruse_common ruse_format nlohmann_json::nlohmann_json)
