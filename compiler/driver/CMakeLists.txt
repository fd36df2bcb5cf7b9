find_package(Threads REQUIRED)
find_path(RUSE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

ruse_add_module(ruse_driver ruse_json ruse_syntax ruse_check ruse_lower ruse_ir ruse_bytecode ruse_link ruse_native
                ruse_runtime fmt::fmt)
target_link_libraries(ruse_driver PRIVATE Threads::Threads)
target_include_directories(ruse_driver SYSTEM PRIVATE ${RUSE_XXHASH_INCLUDE_DIR})
add_library(Ruse::compiler ALIAS ruse_driver)
target_include_directories(ruse_driver PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

set(folder ${PROJECT_SOURCE_DIR}/stdlib)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/EmbedStandardLibrary.cmake)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/generated/standard_library.cpp)
file(GLOB_RECURSE modules CONFIGURE_DEPENDS ${folder}/std/*.ruse)
# The list is an input too, or a module that was deleted would stay embedded.
file(CONFIGURE OUTPUT generated/modules.txt CONTENT "${modules}")
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DOUTPUT=${embedded} -P ${script}
  DEPENDS ${script} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake ${modules}
          ${CMAKE_CURRENT_BINARY_DIR}/generated/modules.txt
  VERBATIM)
target_sources(ruse_driver PRIVATE ${embedded})

set(script ${CMAKE_CURRENT_SOURCE_DIR}/HashSources.cmake)
set(list ${CMAKE_CURRENT_BINARY_DIR}/generated/sources.txt)
set(hash ${CMAKE_CURRENT_BINARY_DIR}/generated/source_hash.cpp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/compiler/*.cpp ${PROJECT_SOURCE_DIR}/compiler/*.h
     ${PROJECT_SOURCE_DIR}/vm/core/*.cpp ${PROJECT_SOURCE_DIR}/vm/core/*.h ${PROJECT_SOURCE_DIR}/vm/format/*.cpp
     ${PROJECT_SOURCE_DIR}/vm/format/*.h)
file(CONFIGURE OUTPUT ${list} CONTENT "${sources}")
add_custom_command(
  OUTPUT ${hash}
  COMMAND ${CMAKE_COMMAND} -DLIST=${list} -DOUTPUT=${hash} -P ${script}
  DEPENDS ${script} ${list} ${sources}
  VERBATIM)
target_sources(ruse_driver PRIVATE ${hash})
