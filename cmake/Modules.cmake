# How the project's own targets are declared: one folder, one target, one set of flags.

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# From here on, each of the project's targets waits for the check that sources include only what their layer may use.
function(ruse_enforce_layers)
  set(script ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake)
  set(stamp ${PROJECT_BINARY_DIR}/layers.stamp)
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DSTAMP=${stamp} -P ${script}
    DEPENDS ${script}
    DEPFILE ${stamp}.d
    COMMENT "Checking the layers"
    VERBATIM)
  add_custom_target(ruse_layers DEPENDS ${stamp})
endfunction()

# Gives a target the project's language level, warnings and floating-point rules.
function(ruse_configure_target target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  if(TARGET ruse_layers)
    add_dependencies(${target} ruse_layers)
  endif()
  if(MSVC)
    # The sources are UTF-8, a folder is one large unit, and the macros need the standard's preprocessor.
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /Zc:preprocessor /wd5030)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    # A fused multiply-add would round differently from one platform to the next.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off
                                             $<$<BOOL:${RUSE_WERROR}>:-Werror>)
  endif()
  if(MINGW)
    # Each inline function is a section, and an ordinary object file has room for only 32,767.
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
    # It sees an overlap in every `"text" + std::string`.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(RUSE_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${RUSE_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=${RUSE_SANITIZE})
    # Little time is spent in these, so optimising them would cost more in building than it saves in running.
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    if(folder MATCHES "^(tools|tests/unit)/")
      target_compile_options(${target} PRIVATE -O0)
    endif()
  endif()
endfunction()

# Adds every .cpp file below the current folder. Each folder is compiled as one unit, which makes
# building and linting several times faster, so file-local names must differ within a folder.
function(ruse_add_sources target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(FILTER sources EXCLUDE REGEX "node_modules/")
  foreach(source IN LISTS sources)
    get_filename_component(folder ${source} DIRECTORY)
    string(MAKE_C_IDENTIFIER "${target}_${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  ruse_configure_target(${target})
endfunction()

option(RUSE_PRECOMPILE "Parse the C++ library's headers once for all modules, which can hide a missing include" OFF)
mark_as_advanced(RUSE_PRECOMPILE)

function(ruse_use_precompiled_headers target)
  if(NOT RUSE_PRECOMPILE)
    return()
  endif()
  if(NOT TARGET ruse_headers)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/empty.cpp CONTENT "")
    add_library(ruse_headers OBJECT ${PROJECT_BINARY_DIR}/generated/empty.cpp)
    ruse_configure_target(ruse_headers)
    target_precompile_headers(
      ruse_headers PRIVATE <algorithm> <array> <bit> <charconv> <chrono> <cmath> <deque> <filesystem> <functional> <map>
      <memory> <memory_resource> <numeric> <optional> <set> <span> <string> <unordered_map> <variant> <vector>)
  endif()
  target_precompile_headers(${target} REUSE_FROM ruse_headers)
endfunction()

# ruse_add_module(NAME DEPENDENCY...): the current folder as a static library.
function(ruse_add_module name)
  add_library(${name} STATIC)
  ruse_add_sources(${name})
  ruse_use_precompiled_headers(${name})
  target_link_libraries(${name} PUBLIC ${ARGN})
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Or position-independent code would inline no function that another library could replace.
    target_compile_options(${name} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()

# ruse_add_unit_tests(NAME DEPENDENCY...): the current folder as one GoogleTest program.
function(ruse_add_unit_tests name)
  add_executable(${name})
  ruse_add_sources(${name})
  target_link_libraries(${name} PRIVATE GTest::gtest_main GTest::gmock ${ARGN})
  # A test's time goes on the libraries that it calls, and optimising GoogleTest's macros takes minutes.
  target_compile_options(${name} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-Og>)
  target_compile_definitions(${name} PRIVATE RUSE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

# Adds each folder directly below `parent` that has a CMakeLists.txt.
function(ruse_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()
