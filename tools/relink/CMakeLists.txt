find_package(ZLIB REQUIRED)

ruse_add_module(ruse_relink ruse_common ruse_format ruse_json)
target_link_libraries(ruse_relink PRIVATE ZLIB::ZLIB)
