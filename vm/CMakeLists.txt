# All that a game ships. It depends on nothing, not even exception support, and builds alone: cmake -S vm
cmake_minimum_required(VERSION 3.22)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(RuseRuntime LANGUAGES CXX)
  include(../cmake/Modules.cmake)
endif()

add_library(ruse_runtime STATIC)
add_library(Ruse::runtime ALIAS ruse_runtime)
ruse_add_sources(ruse_runtime)
target_include_directories(ruse_runtime PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/..
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
if(MSVC)
  target_compile_options(ruse_runtime PRIVATE /GR- /EHs-c- /fp:precise)
else()
  # The library's own assertions would have to be linked from the C++ library.
  target_compile_options(ruse_runtime PRIVATE -fno-exceptions -fno-rtti -fno-math-errno -fno-strict-aliasing
                                              -ffunction-sections -fdata-sections -U_GLIBCXX_ASSERTIONS)
endif()
