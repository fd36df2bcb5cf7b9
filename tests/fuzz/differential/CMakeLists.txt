add_executable(ruse-differential)
ruse_add_sources(ruse-differential)
target_link_libraries(ruse-differential PRIVATE ruse_generator ruse_random_game ruse_testing)

# Under the sanitizers, a program takes a hundred times as long.
if(RUSE_SANITIZE OR CMAKE_BUILD_TYPE STREQUAL Debug)
  add_test(NAME differential.vm COMMAND ruse-differential --count 60)
else()
  add_test(NAME differential.vm COMMAND ruse-differential --count 1500)
endif()
if(RUSE_HAS_NATIVE)
  add_test(NAME differential.native COMMAND ruse-differential --count 40 --size 2 --native)
  set_tests_properties(differential.native PROPERTIES LABELS heavy)
endif()

# Programs that once failed, as they were shrunk.
file(GLOB found CONFIGURE_DEPENDS found/*.ruse)
add_test(NAME differential.found COMMAND ruse-differential --count 16 ${found})
