# The tests that use Ruse as a game's build would.
if(NOT RUSE_INSTALL)
  return()
endif()
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# A test with FIXTURES_REQUIRED ruse_installed finds Ruse installed here.
set(prefix ${PROJECT_BINARY_DIR}/installed)
add_test(NAME shipping.install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties(shipping.install PROPERTIES FIXTURES_SETUP ruse_installed LABELS heavy)

set(topics bindings package fetch threads rebuilds prerequisites layers)
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT RUSE_SANITIZE)
  list(APPEND topics footprint)
endif()
if(RUSE_HAS_NATIVE AND CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  list(APPEND topics targets objects large_programs)
endif()
if(TARGET ruse_shared_compiler AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(APPEND topics shared)
endif()
if(TARGET ruse_csharp)
  list(APPEND topics csharp)
endif()
if(NOT RUSE_SANITIZE AND CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  list(APPEND topics c_compilers)
endif()
foreach(topic IN LISTS topics)
  add_test(NAME shipping.${topic} COMMAND ${Python3_EXECUTABLE} -B -m unittest test_${topic}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(
    shipping.${topic}
    PROPERTIES ENVIRONMENT "RUSE_BUILD_DIR=${PROJECT_BINARY_DIR};RUSE_PREFIX=${prefix};RUSE_HAS_NATIVE=${RUSE_HAS_NATIVE}"
               LABELS heavy)
  if(topic MATCHES "targets|threads")
    set_tests_properties(shipping.${topic} PROPERTIES FIXTURES_REQUIRED ruse_installed)
  endif()
endforeach()
# This one is quick enough for the sanitizers too.
set_tests_properties(shipping.bindings PROPERTIES LABELS "")
# The longest starts first.
set_tests_properties(shipping.fetch PROPERTIES COST 1000)
