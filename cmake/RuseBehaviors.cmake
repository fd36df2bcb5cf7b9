# ruse_add_behaviors(TARGET SOURCES file... [MODE bytecode|native]
#                    [NAME name] [IMPORT_FOLDERS folder...] [DIRECT_EXTERNS] [SHIPPING] [SOURCE_HEADER]
#                    [OPTIONS argument...])
#
# Compiles each source as a program, and links it and the runtime into TARGET. For ai/boss.ruse the game includes
# "boss.ruse.h" and calls boss_load, in either mode. With SOURCE_HEADER, "boss.source.h" has boss_record_source.
# See docs/shipping.md.
include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

set(RUSE_EXECUTABLE "" CACHE FILEPATH "The ruse command to compile scripts with, in place of the package's own")
set(RUSE_TARGET "" CACHE STRING "The triple that native scripts are compiled for, in place of the toolchain's")

function(_ruse_find_command result)
  if(RUSE_EXECUTABLE)
    set(${result} "${RUSE_EXECUTABLE}" PARENT_SCOPE)
    return()
  endif()
  if(TARGET Ruse::ruse)
    get_target_property(is_built_already Ruse::ruse IMPORTED)
    if(is_built_already OR NOT CMAKE_CROSSCOMPILING)
      set(${result} "$<TARGET_FILE:Ruse::ruse>" PARENT_SCOPE)
      return()
    endif()
  endif()
  find_program(_ruse_on_path ruse NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  if(NOT _ruse_on_path)
    message(FATAL_ERROR "ruse_add_behaviors needs a `ruse` command that runs on this machine: set RUSE_EXECUTABLE")
  endif()
  set(${result} "${_ruse_on_path}" PARENT_SCOPE)
endfunction()

function(_ruse_find_triple result)
  string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" processor)
  if(APPLE AND CMAKE_OSX_ARCHITECTURES)
    set(processor ${CMAKE_OSX_ARCHITECTURES})
  elseif(MSVC AND "${CMAKE_C_COMPILER_ARCHITECTURE_ID}${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}" MATCHES "ARM64")
    set(processor arm64)
  endif()

  if(RUSE_TARGET)
    set(triple ${RUSE_TARGET})
    if(triple MATCHES "-(darwin|macosx?)$")
      string(REGEX REPLACE "[a-z]+$" "macos${CMAKE_OSX_DEPLOYMENT_TARGET}" triple ${triple})
    endif()
  elseif(EMSCRIPTEN)
    set(triple wasm32-emscripten)
  elseif(CMAKE_SYSTEM_NAME STREQUAL "WASI")
    set(triple wasm32-wasi)
  elseif(NOT processor MATCHES "^[^;]+$" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    message(FATAL_ERROR "ruse_add_behaviors: native code is for one 64-bit processor or for WebAssembly; "
                        "use MODE bytecode, or set RUSE_TARGET")
  elseif(MINGW)
    set(triple ${processor}-windows-gnu)
  elseif(ANDROID)
    set(triple ${processor}-linux-android)
  elseif(CMAKE_SYSTEM_NAME STREQUAL "Darwin")
    set(triple ${processor}-apple-macos${CMAKE_OSX_DEPLOYMENT_TARGET})
  else()
    string(TOLOWER "${processor}-${CMAKE_SYSTEM_NAME}" triple)
  endif()
  set(${result} ${triple} PARENT_SCOPE)
endfunction()

# Gives the arguments that choose what `ruse build` writes, and the extension of that file.
function(_ruse_choose_product mode direct_externs arguments_result extension_result)
  if(mode STREQUAL "native")
    if(NOT RUSE_EXECUTABLE AND TARGET Ruse::ruse AND NOT RUSE_HAS_NATIVE)
      message(FATAL_ERROR "ruse_add_behaviors: MODE native needs a Ruse that was built with LLVM; use MODE bytecode")
    endif()
    _ruse_find_triple(triple)
    set(arguments --emit object --target ${triple})
    if(direct_externs)
      list(APPEND arguments --direct)
    endif()
    set(extension .o)
    if(WIN32)
      set(extension .obj)
    endif()
  elseif(mode STREQUAL "bytecode")
    set(arguments --emit c)
    set(extension .cpp)
    if(NOT CMAKE_CXX_COMPILER_LOADED)
      set(extension .c)
    endif()
  else()
    message(FATAL_ERROR "ruse_add_behaviors: MODE is `bytecode` or `native`, not `${mode}`")
  endif()
  set(${arguments_result} ${arguments} PARENT_SCOPE)
  set(${extension_result} ${extension} PARENT_SCOPE)
endfunction()

# A depfile can name only files that exist, so it would miss a new ruse.json that is nearer to `source`. This writes
# the path of the nearest to `record`, and has CMake run again when one comes or goes.
function(_ruse_watch_for_project source record)
  file(REAL_PATH "${source}" folder)
  set(project "")
  set(below "")
  while(NOT project AND NOT folder STREQUAL below)
    set(below "${folder}")
    cmake_path(GET folder PARENT_PATH folder)
    string(REGEX REPLACE "[[*?]" "[\\0]" pattern "${folder}")
    cmake_path(APPEND pattern ruse.json)
    file(GLOB project CONFIGURE_DEPENDS "${pattern}")
  endwhile()
  file(CONFIGURE OUTPUT "${record}" CONTENT "@project@" @ONLY)
endfunction()

# The arguments after `has_source_header` go to `ruse build`.
function(_ruse_add_program target source name extension has_source_header)
  if(TARGET ${target}_ruse_${name})
    message(FATAL_ERROR "ruse_add_behaviors: ${target} already has a program named `${name}`; give ${source} a NAME")
  endif()
  _ruse_find_command(ruse)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/ruse_programs/${target}")
  set(header "${folder}/${name}.ruse.h")
  set(code "${folder}/${name}.ruse${extension}")
  set(source_header "")
  if(has_source_header)
    set(source_header "${folder}/${name}.source.h")
    list(APPEND ARGN --source-header "${source_header}")
  endif()
  file(MAKE_DIRECTORY "${folder}")
  _ruse_watch_for_project("${source}" "${folder}/${name}.project")
  # For Make, CMake 3.25 adds each depfile to a cache and drops nothing from it, so after an import was deleted the
  # program would be compiled in every build. Without that cache, CMake reads the depfiles afresh.
  set(forget "")
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set(forget COMMAND "${CMAKE_COMMAND}" -E rm -f CMakeFiles/${target}.dir/compiler_depend.internal
               CMakeFiles/${target}_ruse_${name}.dir/compiler_depend.internal)
  endif()
  # The header is a by-product that is written only when it changes, so tuning a script recompiles none of the game.
  add_custom_command(
    OUTPUT "${code}"
    BYPRODUCTS "${header}" ${source_header}
    COMMAND "${ruse}" build "${source}" -o "${code}" --name ${name} --header "${header}" --depfile "${code}.d" ${ARGN}
    ${forget}
    DEPENDS "${source}" "${ruse}" "${folder}/${name}.project"
    DEPFILE "${code}.d"
    COMMENT "Compiling Ruse program ${name}"
    VERBATIM COMMAND_EXPAND_LISTS)
  # A rule belongs to its folder, and `target` may be in another.
  add_custom_target(${target}_ruse_${name} DEPENDS "${code}")
  add_dependencies(${target} ${target}_ruse_${name})
  set_source_files_properties("${code}" TARGET_DIRECTORY ${target}
                              PROPERTIES GENERATED ON SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${code}")
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
endfunction()

function(ruse_add_behaviors target)
  cmake_parse_arguments(PARSE_ARGV 1 given "DIRECT_EXTERNS;SHIPPING;SOURCE_HEADER" "MODE;NAME" "SOURCES;IMPORT_FOLDERS;OPTIONS")
  list(LENGTH given_SOURCES source_count)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "ruse_add_behaviors: there is no target `${target}`")
  elseif(given_UNPARSED_ARGUMENTS OR source_count EQUAL 0)
    message(FATAL_ERROR "usage: ruse_add_behaviors(${target} SOURCES file... [MODE bytecode|native] ...)")
  elseif(given_NAME AND source_count GREATER 1)
    message(FATAL_ERROR "ruse_add_behaviors: NAME is for one source, since each is a program of its own")
  endif()
  if(NOT DEFINED given_MODE)
    set(given_MODE bytecode)
  endif()

  _ruse_choose_product("${given_MODE}" ${given_DIRECT_EXTERNS} arguments extension)
  if(given_SHIPPING)
    list(APPEND arguments --shipping)
  endif()
  foreach(folder IN LISTS given_IMPORT_FOLDERS)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    list(APPEND arguments -I "${folder}")
  endforeach()

  foreach(source IN LISTS given_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    if(given_NAME)
      set(name ${given_NAME})
    else()
      cmake_path(GET source STEM LAST_ONLY name)
      string(MAKE_C_IDENTIFIER "${name}" name)
      if(name MATCHES "^(_|(ruse|RUSE)(_|$))")
        message(FATAL_ERROR "ruse_add_behaviors: C names cannot start with `${name}`; give ${source} a NAME")
      endif()
    endif()
    _ruse_add_program(${target} "${source}" ${name} ${extension} ${given_SOURCE_HEADER} ${arguments}
                      ${given_OPTIONS})
  endforeach()
  # Not target_link_libraries, whose two signatures cannot be mixed on a target.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES Ruse::runtime)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES Ruse::runtime)
endfunction()

cmake_policy(POP)
