# A Windows game that is built against the unpacked zip.
cmake_minimum_required(VERSION 3.22)
project(Game LANGUAGES CXX)

find_package(Ruse REQUIRED COMPONENTS compiler link)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE Ruse::compiler Ruse::link)
