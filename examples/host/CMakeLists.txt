# The smallest game, in plain C. With Ruse installed:
#
#   cmake -S examples/host -B host -DCMAKE_PREFIX_PATH=PREFIX [-DMODE=native] && cmake --build host && host/host
cmake_minimum_required(VERSION 3.22)
project(Host LANGUAGES C)

set(MODE bytecode CACHE STRING "How the script is compiled: bytecode or native")

find_package(Ruse REQUIRED)
add_executable(host main.c)
ruse_add_behaviors(host SOURCES ogre.ruse MODE ${MODE} DIRECT_EXTERNS)
