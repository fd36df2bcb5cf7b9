find_package(BISON 3.8 REQUIRED)
find_program(RE2C_EXECUTABLE re2c REQUIRED)
find_package(FastFloat REQUIRED)
find_path(RUSE_UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(RUSE_UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(RUSE_UTF8PROC_LIBRARY NAMES utf8proc utf8proc_static REQUIRED)
find_path(RUSE_CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(RUSE_CSV_LIBRARY csv REQUIRED)

set(grammar ${PROJECT_SOURCE_DIR}/grammar)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

add_custom_command(
  OUTPUT ${generated}/parser.y ${generated}/keywords.re ${generated}/keywords.inc
  COMMAND ${CMAKE_COMMAND} -DGRAMMAR=${grammar} -P ${grammar}/Keywords.cmake
  DEPENDS ${grammar}/Keywords.cmake ${grammar}/keywords.txt ${grammar}/parser.y
  WORKING_DIRECTORY ${generated})

# Neither output names a path, so that builds in different folders are identical.
add_custom_command(
  OUTPUT ${generated}/parser.cpp ${generated}/parser.h
  COMMAND ${BISON_EXECUTABLE} -Wall -Werror --no-lines --header=parser.h -o parser.cpp parser.y
  DEPENDS ${generated}/parser.y
  WORKING_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${generated}/lexer.cpp
  COMMAND ${RE2C_EXECUTABLE} -W -Werror --no-debug-info --no-generation-date -I . -o lexer.cpp ${grammar}/lexer.re
  DEPENDS ${grammar}/lexer.re ${generated}/keywords.re
  WORKING_DIRECTORY ${generated})

ruse_add_module(ruse_syntax ruse_platform fmt::fmt)
target_link_libraries(ruse_syntax PRIVATE FastFloat::fast_float ${RUSE_UTF8PROC_LIBRARY} ${RUSE_CSV_LIBRARY})
target_include_directories(ruse_syntax SYSTEM PRIVATE ${RUSE_UTFCPP_INCLUDE_DIR} ${RUSE_UTF8PROC_INCLUDE_DIR}
                                                      ${RUSE_CSV_INCLUDE_DIR})
if(WIN32)
  # Or its header would insist on a DLL. With this, either kind of library links.
  target_compile_definitions(ruse_syntax PRIVATE UTF8PROC_STATIC)
endif()
target_sources(ruse_syntax PRIVATE ${generated}/parser.cpp ${generated}/parser.h ${generated}/lexer.cpp
                                   ${generated}/keywords.inc)
target_include_directories(ruse_syntax PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
if(NOT MSVC)
  # The values on its stack are of many types in the same bytes.
  set_source_files_properties(${generated}/parser.cpp PROPERTIES COMPILE_OPTIONS
                                                                "-Wno-unused-but-set-variable;-fno-strict-aliasing")
endif()
