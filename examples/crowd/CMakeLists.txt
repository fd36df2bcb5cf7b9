# A tick split over oneTBB's threads. With Ruse and oneTBB installed:
#
#   cmake -S examples/crowd -B crowd -DCMAKE_PREFIX_PATH=PREFIX -DCMAKE_BUILD_TYPE=Release [-DMODE=native]
#   cmake --build crowd && crowd/crowd
cmake_minimum_required(VERSION 3.22)
project(Crowd LANGUAGES CXX)

set(MODE bytecode CACHE STRING "How the script is compiled: bytecode or native")

find_package(Ruse REQUIRED)
find_package(TBB REQUIRED)
add_executable(crowd main.cpp)
target_compile_features(crowd PRIVATE cxx_std_17)
target_link_libraries(crowd PRIVATE TBB::tbb)
ruse_add_behaviors(crowd SOURCES crowd.ruse MODE ${MODE})
