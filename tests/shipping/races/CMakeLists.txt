# examples/crowd and the runtime under ThreadSanitizer. It uses plain threads, since the sanitizer cannot see how a
# library that was built without it, such as oneTBB, synchronises.
cmake_minimum_required(VERSION 3.22)
project(Races LANGUAGES CXX)

set(root ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(RUSE_COMPILER OFF CACHE BOOL "")
add_compile_options(-fsanitize=thread -g1)
add_link_options(-fsanitize=thread)
add_subdirectory(${root} ruse)

add_executable(races main.cpp)
# Also the proof that ruse.hpp needs no more than this.
set_target_properties(races PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
target_compile_options(races PRIVATE -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror)
target_include_directories(races PRIVATE ${root}/examples/crowd)
ruse_add_behaviors(races SOURCES ${root}/examples/crowd/crowd.ruse MODE bytecode)
