# A game that uses an installed Ruse. See README.md.
cmake_minimum_required(VERSION 3.22)
project(RuseDuel LANGUAGES C CXX)

set(DUEL_MODE bytecode CACHE STRING "How the scripts are built: bytecode or native")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Ruse REQUIRED COMPONENTS arena compiler link)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf)
find_file(DUEL_FONT DejaVuSansMono.ttf REQUIRED DOC "A monospaced TrueType font"
          PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-mono-fonts TTF)
get_filename_component(examples ${CMAKE_CURRENT_SOURCE_DIR} DIRECTORY)

add_library(duel_parts STATIC app.cpp canvas.cpp fight.cpp field.cpp panel.cpp reloader.cpp)
target_compile_features(duel_parts PUBLIC cxx_std_20)
target_compile_definitions(duel_parts PUBLIC DUEL_FONT="${DUEL_FONT}" DUEL_EXAMPLES="${examples}")
target_link_libraries(duel_parts PUBLIC Ruse::arena Ruse::compiler Ruse::link PkgConfig::SDL)
set_target_properties(duel_parts PROPERTIES UNITY_BUILD ON)
ruse_add_behaviors(duel_parts SOURCES ${examples}/player.ruse MODE ${DUEL_MODE} SOURCE_HEADER)

add_executable(duel main.cpp)
target_link_libraries(duel PRIVATE duel_parts)

add_executable(duel_test duel_test.cpp)
target_link_libraries(duel_test PRIVATE duel_parts)

add_executable(duel_debugged debugged.cpp)
target_link_libraries(duel_debugged PRIVATE duel_parts)

enable_testing()
add_test(NAME duel_test COMMAND duel_test ${CMAKE_CURRENT_BINARY_DIR}/scratch)
