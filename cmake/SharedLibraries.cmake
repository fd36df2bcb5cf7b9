# libruse, libruse-link and libruse-compiler, for other languages. They are linked from the objects of the static
# libraries, so nothing is compiled twice, and each exports the functions of its headers and nothing else.
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(NOT has_shared_libraries OR EMSCRIPTEN)
  return()
endif()

# Gives the functions that the C headers in a folder declare.
function(ruse_list_api folder result)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${folder}/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(functions "")
  foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX MATCHALL "\nRUSE_(INLINE_)?API [^(]+" declarations "${text}")
    list(TRANSFORM declarations REPLACE "^.*[ *\n]" "")
    list(APPEND functions ${declarations})
  endforeach()
  set(${result} ${functions} PARENT_SCOPE)
endfunction()

# Tells the linker what to export. That is also what makes it take anything from a static library.
function(ruse_export_only target functions)
  set(file ${PROJECT_BINARY_DIR}/shared/${target})
  if(WIN32)
    list(JOIN functions "\n" lines)
    file(CONFIGURE OUTPUT ${file}.def CONTENT "EXPORTS\n${lines}\n")
    target_sources(${target} PRIVATE ${file}.def)
    # So that it needs no DLL of MinGW's.
    target_link_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-static>)
    return()
  endif()
  if(APPLE)
    list(TRANSFORM functions PREPEND _)
    list(JOIN functions "\n" lines)
    file(CONFIGURE OUTPUT ${file}.exports CONTENT "${lines}\n")
    target_link_options(${target} PRIVATE LINKER:-exported_symbols_list,${file}.exports LINKER:-dead_strip)
  else()
    file(CONFIGURE OUTPUT ${file}.exports CONTENT "{ global: ${functions}; local: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script,${file}.exports LINKER:--gc-sections LINKER:--as-needed)
  endif()
  list(TRANSFORM functions PREPEND -Wl,-u,)
  target_link_options(${target} PRIVATE ${functions})
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${file}.exports)
endfunction()

# ruse_add_shared_library(NAME FILE HEADERS SOURCE...) makes Ruse::shared_NAME.
function(ruse_add_shared_library name file headers)
  set(target ruse_shared_${name})
  add_library(${target} SHARED ${ARGN})
  add_library(Ruse::shared_${name} ALIAS ${target})
  ruse_configure_target(${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${headers}>)
  # The interface only ever grows, so the file's name has no version. It starts with `lib` on Windows too, where
  # ruse.dll would be the same file as the C# library's Ruse.dll.
  set(folder ${PROJECT_BINARY_DIR}/shared)
  set_target_properties(
    ${target} PROPERTIES OUTPUT_NAME ${file} PREFIX lib LINKER_LANGUAGE CXX
                         LIBRARY_OUTPUT_DIRECTORY ${folder} RUNTIME_OUTPUT_DIRECTORY ${folder} ARCHIVE_OUTPUT_DIRECTORY ${folder}
                         BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $<IF:$<BOOL:${APPLE}>,@loader_path,$ORIGIN>)
  ruse_list_api(${PROJECT_SOURCE_DIR}/${headers} functions)
  ruse_export_only(${target} "${functions}")
endfunction()

set(inline_functions ${PROJECT_BINARY_DIR}/shared/generated/inline_functions.cpp)
file(CONFIGURE OUTPUT ${inline_functions} CONTENT "#define RUSE_INLINE_API RUSE_API\n#include <ruse.h>\n")
ruse_add_shared_library(runtime ruse vm/include ${inline_functions})
target_link_libraries(ruse_shared_runtime PRIVATE ruse_runtime)

if(TARGET ruse_game_link)
  ruse_add_shared_library(link ruse-link link/include $<TARGET_OBJECTS:ruse_game_link>)
  target_link_libraries(ruse_shared_link PUBLIC ruse_shared_runtime PRIVATE "$<$<BOOL:${WIN32}>:ws2_32;bcrypt>")
endif()

# The compiler uses the runtime's verifier and maths, which libruse does not export. So it has a copy of its own.
if(TARGET ruse_driver)
  ruse_add_shared_library(compiler ruse-compiler compiler/driver/include $<TARGET_OBJECTS:ruse_driver>)
  target_include_directories(ruse_shared_compiler PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/vm/include>)
  target_link_libraries(ruse_shared_compiler PRIVATE ruse_driver)
endif()

if(EXISTS ${PROJECT_SOURCE_DIR}/csharp/CMakeLists.txt)
  add_subdirectory(csharp)
endif()
