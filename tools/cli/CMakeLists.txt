find_package(CLI11 REQUIRED)

add_executable(ruse)
ruse_add_sources(ruse)
set_target_properties(ruse PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(ruse PRIVATE RUSE_VERSION="${PROJECT_VERSION}")
# CLI11 takes most of a minute to optimise, and runs for microseconds.
set_source_files_properties(parsing/command_line.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

target_link_libraries(ruse PRIVATE CLI11::CLI11 ruse_driver ruse_terminal ruse_session ruse_testing ruse_timeline)
target_link_libraries(ruse PRIVATE ruse_format ruse_relink)
target_link_libraries(ruse PRIVATE ruse_header)
target_link_libraries(ruse PRIVATE ruse_repl)
target_link_libraries(ruse PRIVATE ruse_replay)
target_link_libraries(ruse PRIVATE ruse_lsp)
target_link_libraries(ruse PRIVATE ruse_graph ruse_odds ruse_why ruse_view)
