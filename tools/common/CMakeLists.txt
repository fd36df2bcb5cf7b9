find_package(nlohmann_json 3.9 REQUIRED)

ruse_add_module(ruse_common ruse_driver fmt::fmt nlohmann_json::nlohmann_json)
