add_executable(ruse-differential)
ruse_add_sources(ruse-differential)
target_link_libraries(ruse-differential PRIVATE ruse_generator ruse_random_game ruse_testing)

# Under the sanitizers, a program takes a hundred times as long.
if(RUSE_SANITIZE OR CMAKE_BUILD_TYPE STREQUAL Debug)
  add_test(NAME differential.vm COMMAND ruse-differential --count 60)
else()
  add_test(NAME differential.vm COMMAND ruse-differential --count 600)
endif()
if(RUSE_HAS_NATIVE)
  add_test(NAME differential.native COMMAND ruse-differential --count 40 --size 2 --native)
  set_tests_properties(differential.native PROPERTIES LABELS heavy)
endif()

# ruse_add_differential_c(COMPILER FIRST COUNT FLAGS) adds a test if that compiler is installed.
function(ruse_add_differential_c compiler first count flags)
  find_program(path ${compiler} NO_CACHE)
  if(path)
    add_test(NAME differential.c.${compiler} COMMAND ruse-differential --first ${first} --count ${count} --size 2 --c)
    set_tests_properties(differential.c.${compiler} PROPERTIES ENVIRONMENT "CC=${path};CFLAGS=${flags}" LABELS heavy)
  endif()
endfunction()
set(strict "-std=c99 -pedantic -Wall -Wextra -Werror")
ruse_add_differential_c(tcc 1 60 "")
ruse_add_differential_c(gcc 61 2 "${strict} -march=native -ffp-contract=fast")
ruse_add_differential_c(clang-19 63 3 "${strict} -O0 -fsanitize=undefined -fsanitize-trap=all")

# Programs that once failed, as they were shrunk.
file(GLOB found CONFIGURE_DEPENDS found/*.ruse)
add_test(NAME differential.found COMMAND ruse-differential --count 16 ${found})
