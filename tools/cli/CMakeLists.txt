find_package(CLI11 REQUIRED)

if(MINGW)
  enable_language(RC)
endif()

add_executable(ruse)
ruse_add_sources(ruse)
ruse_use_precompiled_headers(ruse)
ruse_configure_program(ruse)
set_target_properties(ruse PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# CLI11 takes most of a minute to optimise, and runs for microseconds.
set_source_files_properties(parsing/command_line.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-O0>
                                                                SKIP_PRECOMPILE_HEADERS ON)

target_link_libraries(ruse PRIVATE CLI11::CLI11 ruse_header ruse_batch ruse_debug ruse_format ruse_graph ruse_live
                                   ruse_lsp ruse_odds ruse_relink ruse_repl ruse_replay ruse_testing ruse_timeline
                                   ruse_view ruse_why)

# A quarter of a large build goes on the system's allocator and its page faults. The sanitizers bring their own.
find_package(mimalloc QUIET)
if(mimalloc_FOUND AND NOT RUSE_SANITIZE)
  target_link_libraries(ruse PRIVATE mimalloc)
  target_compile_definitions(ruse PRIVATE RUSE_HAS_MIMALLOC)
endif()
