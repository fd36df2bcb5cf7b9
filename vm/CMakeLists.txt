# All that a game ships. It depends on nothing, not even exception support, and builds alone: cmake -S vm
cmake_minimum_required(VERSION 3.22)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(RuseRuntime LANGUAGES CXX)
  include(../cmake/Modules.cmake)
endif()

add_library(ruse_runtime STATIC)
add_library(Ruse::runtime ALIAS ruse_runtime)
ruse_add_sources(ruse_runtime)
target_include_directories(ruse_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

# What no tick runs is built for size.
set(cold_folders "^(format/verifier|runtime/(program|recording|reload|saves))/")
set(cold_files agents bindings checks decimal display dormant dormant_keys encounters first_layouts host image
               inspection instruction keys memory outbox programs recording reflection requests results senses services
               state string_index strings team_change team_members teams text tooling values world worlds)
list(JOIN cold_files | cold_files)
get_target_property(hot ruse_runtime SOURCES)
set(cold ${hot})
list(FILTER cold INCLUDE REGEX "${cold_folders}|/(${cold_files})\\.cpp$")
list(REMOVE_ITEM hot ${cold})
add_library(ruse_runtime_cold OBJECT ${cold})
ruse_configure_target(ruse_runtime_cold)
# As one unit, it is 5 kB smaller.
set_target_properties(ruse_runtime_cold PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_target_properties(ruse_runtime PROPERTIES SOURCES "${hot};$<TARGET_OBJECTS:ruse_runtime_cold>")

foreach(target ruse_runtime ruse_runtime_cold)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..)
  if(MSVC)
    target_compile_options(${target} PRIVATE /GR- /EHs-c- /fp:precise /wd4068)
  else()
    # The library's own assertions would have to be linked from the C++ library.
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti -fno-math-errno -fno-strict-aliasing
                                             -ffunction-sections -fdata-sections -U_GLIBCXX_ASSERTIONS
                                             -fvisibility-inlines-hidden
                                             $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition -falign-jumps=1 -falign-functions=1>)
  endif()
endforeach()
if(NOT MSVC)
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-Oz RUSE_HAS_OZ)
  target_compile_options(ruse_runtime_cold PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:$<IF:$<BOOL:${RUSE_HAS_OZ}>,-Oz,-Os>>)
  # These trade size for speed even so.
  target_compile_options(ruse_runtime_cold PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-move-loop-invariants -fno-caller-saves
                         -fno-shrink-wrap -fno-expensive-optimizations -fno-gcse>)
  # -O3 makes it larger and no faster, as does GCC's inlining of functions that are neither small nor `inline`.
  target_compile_options(ruse_runtime PRIVATE $<$<CONFIG:Release>:-O2> $<$<CXX_COMPILER_ID:GNU>:-fno-inline-functions>)
endif()
