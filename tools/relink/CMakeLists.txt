find_package(nlohmann_json 3.10 REQUIRED)
find_package(ZLIB REQUIRED)

ruse_add_module(ruse_relink ruse_common ruse_format)
target_link_libraries(ruse_relink PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
