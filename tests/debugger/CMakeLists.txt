# `ruse debug`, driven by the client that VS Code's own adapters are tested with.
add_executable(linked_game)
ruse_add_sources(linked_game)
target_link_libraries(linked_game PRIVATE ruse_driver ruse_game_link)

set(run ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${PROJECT_BINARY_DIR})
add_test(NAME debugger.client COMMAND ${run})
set_tests_properties(debugger.client PROPERTIES FIXTURES_SETUP debug_client)
foreach(topic launch arena attach)
  add_test(NAME debugger.${topic} COMMAND ${run} ${topic})
  set_tests_properties(debugger.${topic} PROPERTIES FIXTURES_REQUIRED debug_client
                                                    ENVIRONMENT RUSE_HAS_NATIVE=${RUSE_HAS_NATIVE})
endforeach()
