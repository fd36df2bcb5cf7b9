# The `ruse` command never rolls back, so the viewer's tests get such recordings from this game.
add_executable(rollback_game rollback_game.cpp)
target_link_libraries(rollback_game PRIVATE ruse_runtime)
set_target_properties(rollback_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:ruse>)
