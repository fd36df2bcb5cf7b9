# The C# library, its NuGet package and its Unity package. They are built where Mono's compiler and Cecil are found.
set(RUSE_OTHER_PLATFORMS "" CACHE STRING "The csharp/runtimes folders of other platforms' builds, for the C# packages")

# The native libraries, in the folder that .NET names this platform by. Every build makes this, also without Mono.
string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" processor)
if(processor MATCHES "^(aarch64|arm64)")
  set(processor arm64)
elseif(processor MATCHES "^(x86_64|amd64|x86|i.86)$")
  set(processor x86)
  if(CMAKE_SIZEOF_VOID_P EQUAL 8)
    set(processor x64)
  endif()
elseif(processor MATCHES "^arm")
  set(processor arm)
endif()
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
string(REPLACE windows win system ${system})
string(REPLACE darwin osx system ${system})
set(runtimes ${CMAKE_CURRENT_BINARY_DIR}/runtimes)
set(native_folder ${runtimes}/${system}-${processor}/native)

set(native_files "")
foreach(name runtime link compiler)
  if(TARGET ruse_shared_${name})
    get_target_property(file ruse_shared_${name} OUTPUT_NAME)
    set(file ${native_folder}/lib${file}${CMAKE_SHARED_LIBRARY_SUFFIX})
    add_custom_command(
      OUTPUT ${file}
      COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:ruse_shared_${name}> ${file}
      DEPENDS ruse_shared_${name}
      VERBATIM)
    list(APPEND native_files ${file})
  endif()
endforeach()
add_custom_target(ruse_csharp_native ALL DEPENDS ${native_files})

find_program(RUSE_MCS mcs)
find_program(RUSE_MONO mono)
find_file(RUSE_NETSTANDARD netstandard.dll PATHS /usr/lib /usr/local/lib PATH_SUFFIXES mono/4.5/Facades NO_CMAKE_FIND_ROOT_PATH)
find_file(RUSE_CECIL Mono.Cecil.dll PATHS /usr/lib /usr/local/lib PATH_SUFFIXES mono-cecil NO_CMAKE_FIND_ROOT_PATH)
# Mono cannot load a sanitized library.
if(NOT (RUSE_MCS AND RUSE_MONO AND RUSE_NETSTANDARD AND RUSE_CECIL) OR RUSE_SANITIZE)
  message(STATUS "Ruse: no C# packages; they need mono-devel and libmono-cecil-cil, and no sanitizer")
  return()
endif()

set(mcs ${RUSE_MCS} -nologo -noconfig -langversion:7.2 -optimize -warn:4 $<$<BOOL:${RUSE_WERROR}>:-warnaserror>)
set(packaging ${CMAKE_CURRENT_SOURCE_DIR}/packaging)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS Ruse/*.cs)
list(FILTER sources EXCLUDE REGEX "/Ruse/(bin|obj)/")
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/mono)
file(CONFIGURE OUTPUT mono/Version.cs CONTENT "[assembly: System.Reflection.AssemblyVersion(\"${PROJECT_VERSION}\")]\n")
add_custom_command(
  OUTPUT mono/Retarget.exe
  COMMAND ${mcs} -r:${RUSE_CECIL} -r:System -r:System.Core -out:mono/Retarget.exe ${packaging}/Retarget.cs
  DEPENDS ${packaging}/Retarget.cs
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_command(
  OUTPUT Ruse.dll Ruse.xml
  COMMAND ${mcs} -target:library -unsafe -doc:Ruse.xml -nowarn:1591 -out:mono/Ruse.dll ${sources} mono/Version.cs
  COMMAND ${RUSE_MONO} mono/Retarget.exe mono/Ruse.dll ${RUSE_NETSTANDARD} Ruse.dll
  DEPENDS ${sources} ${CMAKE_CURRENT_BINARY_DIR}/mono/Retarget.exe ${CMAKE_CURRENT_BINARY_DIR}/mono/Version.cs
  COMMENT "Building the C# library"
  COMMAND_EXPAND_LISTS VERBATIM)

set(other_files "")
foreach(folder IN LISTS RUSE_OTHER_PLATFORMS)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*/native/*)
  list(APPEND other_files ${files})
endforeach()
file(GLOB templates ${packaging}/*.in)
set(packages ${CMAKE_CURRENT_BINARY_DIR}/packages)
add_custom_command(
  OUTPUT ${packages}/Ruse.${PROJECT_VERSION}.nupkg
  COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} -DLIBRARY=${CMAKE_CURRENT_BINARY_DIR} -DOUTPUT=${packages}
          "-DRUNTIMES=${runtimes};${RUSE_OTHER_PLATFORMS}" -P ${packaging}/Pack.cmake
  DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/Ruse.dll ${native_files} ${other_files} ${packaging}/Pack.cmake ${templates}
  COMMENT "Packing the C# library for NuGet and Unity"
  VERBATIM)
add_custom_target(ruse_csharp ALL DEPENDS ${packages}/Ruse.${PROJECT_VERSION}.nupkg)
add_dependencies(ruse_csharp ruse_csharp_native)
