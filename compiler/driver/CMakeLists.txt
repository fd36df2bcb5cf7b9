ruse_add_module(ruse_driver ruse_json ruse_syntax ruse_check ruse_lower ruse_ir ruse_bytecode ruse_native ruse_runtime fmt::fmt)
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
  DEPENDS ${script} ${modules} ${CMAKE_CURRENT_BINARY_DIR}/generated/modules.txt
  VERBATIM)
target_sources(ruse_driver PRIVATE ${embedded})
