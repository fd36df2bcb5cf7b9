# fuzz.sh builds this with libFuzzer. Any other build only lists it, for the linter.
add_executable(ruse-fuzz EXCLUDE_FROM_ALL)
ruse_add_sources(ruse-fuzz)
target_link_libraries(ruse-fuzz PRIVATE ruse_generator ruse_random_game ruse_relink ruse_format ruse_arena ruse_driver
                                        ruse_game_link)
target_compile_definitions(ruse-fuzz PRIVATE RUSE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_options(ruse-fuzz PRIVATE -fsanitize=fuzzer)
