# Times under a sanitizer mean nothing, and LuaJIT cannot run under one.
if(RUSE_SANITIZE OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

# The static libraries, which are the faster.
find_path(RUSE_LUA_HEADERS lua.hpp PATH_SUFFIXES lua5.4)
find_library(RUSE_LUA_LIBRARY liblua5.4.a)
find_path(RUSE_LUAJIT_HEADERS luajit.h PATH_SUFFIXES luajit-2.1)
find_library(RUSE_LUAJIT_LIBRARY libluajit-5.1.a)
if(NOT (RUSE_LUA_HEADERS AND RUSE_LUA_LIBRARY AND RUSE_LUAJIT_HEADERS AND RUSE_LUAJIT_LIBRARY))
  message(STATUS "Ruse: no Lua 5.4 or no LuaJIT, so no ruse-bench")
  return()
endif()
find_package(nlohmann_json 3.9 REQUIRED)
find_package(Threads REQUIRED)

add_executable(ruse-bench)
ruse_add_sources(ruse-bench)
# The probe is a program of its own. scale/measure.py builds it again, for whichever runtime it measures.
# The peer in C# is added below, where there is Mono.
get_target_property(sources ruse-bench SOURCES)
list(FILTER sources EXCLUDE REGEX "^(probe|csharp)/")
set_target_properties(ruse-bench PROPERTIES SOURCES "${sources}")
file(GLOB sources CONFIGURE_DEPENDS probe/*.cpp host/*.cpp)
add_executable(ruse-probe ${sources})
ruse_configure_target(ruse-probe)
target_link_libraries(ruse-probe PRIVATE Ruse::runtime)

set_target_properties(ruse-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(ruse-bench SYSTEM PRIVATE ${RUSE_LUA_HEADERS})
target_link_libraries(ruse-bench PRIVATE ruse_driver nlohmann_json::nlohmann_json Threads::Threads ${RUSE_LUA_LIBRARY}
                                         ${CMAKE_DL_LIBS})
add_compile_definitions(
  RUSE_BENCH_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}"
  RUSE_BENCH_BUILD="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG>")

# Both Luas define the same names. So LuaJIT is linked to its own copy of the embedding first, and then hidden.
add_library(ruse_bench_luajit OBJECT lua/embedding.cpp)
ruse_configure_target(ruse_bench_luajit)
target_include_directories(ruse_bench_luajit SYSTEM PRIVATE ${RUSE_LUAJIT_HEADERS})
# This is part of a program, and need not pay for a shared library's way to its globals.
target_compile_options(ruse_bench_luajit PRIVATE -fPIE)
add_custom_command(
  OUTPUT luajit.o
  COMMAND ${CMAKE_LINKER} -r $<TARGET_OBJECTS:ruse_bench_luajit> ${RUSE_LUAJIT_LIBRARY} -o luajit.o
  COMMAND ${CMAKE_OBJCOPY} --wildcard --localize-symbol=lua* luajit.o
  DEPENDS ruse_bench_luajit $<TARGET_OBJECTS:ruse_bench_luajit>
  VERBATIM)
target_sources(ruse-bench PRIVATE luajit.o)

find_package(PkgConfig REQUIRED)
pkg_check_modules(RUSE_MONO QUIET monosgen-2)
# Debian has the headers in another package than the library.
find_file(RUSE_MONO_HEADER mono/jit/jit.h HINTS ${RUSE_MONO_INCLUDE_DIRS})
find_program(RUSE_MCS mcs)
find_file(RUSE_MONO_SIMD Mono.Simd.dll HINTS ${RUSE_MONO_PREFIX} PATH_SUFFIXES lib/mono/4.5)
if(RUSE_MONO_FOUND AND RUSE_MONO_HEADER AND RUSE_MCS AND RUSE_MONO_SIMD)
  file(GLOB sources CONFIGURE_DEPENDS csharp/*.cs)
  set(assembly ${CMAKE_CURRENT_BINARY_DIR}/minds.dll)
  # 618: Mono.Simd is obsolete, but its successor cannot make a bit mask. 649: some fields are set only by C++.
  add_custom_command(
    OUTPUT ${assembly}
    COMMAND ${RUSE_MCS} -target:library -optimize+ -unsafe -nowarn:618,649 -reference:${RUSE_MONO_SIMD} -out:${assembly}
            ${sources}
    DEPENDS ${sources}
    VERBATIM)
  target_sources(ruse-bench PRIVATE csharp/embedding.cpp ${assembly})
  target_include_directories(ruse-bench SYSTEM PRIVATE ${RUSE_MONO_INCLUDE_DIRS})
  target_link_libraries(ruse-bench PRIVATE ${RUSE_MONO_LINK_LIBRARIES})
  target_compile_definitions(ruse-bench PRIVATE RUSE_BENCH_ASSEMBLY="${assembly}")
else()
  message(STATUS "Ruse: no Mono, mcs or Mono.Simd, so ruse-bench has no peer in C#")
endif()

target_compile_definitions(ruse-bench PRIVATE RUSE_BENCH_NATIVE=$<BOOL:${RUSE_HAS_NATIVE}>)
file(GLOB scripts workloads/*.ruse)
if(RUSE_HAS_NATIVE)
  ruse_add_behaviors(ruse-bench SOURCES ${scripts} MODE native)
endif()
foreach(script boss machine planner functions)
  ruse_add_behaviors(ruse-bench SOURCES workloads/${script}.ruse NAME c_${script} MODE native-c C_FILES 1)
endforeach()

add_test(NAME benchmark_checksums COMMAND ruse-bench --all --brief)
# `game` goes through the C compiler as the test runs, and optimising it would take half a minute.
set_tests_properties(benchmark_checksums PROPERTIES ENVIRONMENT ${RUSE_QUICK_C})

# Counts of instructions hold for one compiler, one processor and one level of optimisation.
find_program(RUSE_VALGRIND valgrind)
find_package(Python3 3.10 COMPONENTS Interpreter)
if(RUSE_VALGRIND
   AND Python3_FOUND
   AND CMAKE_BUILD_TYPE STREQUAL Release
   AND CMAKE_CXX_COMPILER_ID STREQUAL GNU
   AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_test(NAME benchmark_costs COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/scale/test_costs.py
                                        $<TARGET_FILE:ruse> $<TARGET_FILE:ruse-bench> $<TARGET_FILE:ruse-probe>)
endif()
