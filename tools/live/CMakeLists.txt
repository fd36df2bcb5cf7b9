find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
ruse_add_module(ruse_live ruse_debug ruse_view)
target_link_libraries(ruse_live PRIVATE PkgConfig::httplib)
# The library's header brings in the system's sockets and their macros, which no other file should see.
set_source_files_properties(page_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
