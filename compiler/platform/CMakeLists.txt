# Each header here is implemented twice, in posix/ and in windows/. One of the two is built.
find_package(Threads REQUIRED)

if(WIN32)
  file(GLOB others posix/*.cpp)
else()
  file(GLOB others windows/*.cpp)
endif()
set_source_files_properties(${others} PROPERTIES HEADER_FILE_ONLY ON)
ruse_add_module(ruse_platform)
target_link_libraries(ruse_platform PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
  # This is std::codecvt<wchar_t, char>::do_in. The file says why it is replaced.
  set(conversion _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  set_source_files_properties(windows/utf8_paths.cpp PROPERTIES COMPILE_DEFINITIONS
                                                                RUSE_WRAPPED_CONVERSION=__wrap_${conversion})
  target_link_options(ruse_platform INTERFACE LINKER:--wrap=${conversion} LINKER:--undefined=__wrap_${conversion})
else()
  set_source_files_properties(windows/utf8_paths.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()

# Gives a program what it needs to run the compiler. Other systems give that by default.
function(ruse_configure_program target)
  if(NOT WIN32)
    return()
  endif()
  # Windows gives each thread 1 MiB, too little for a script at the limits of nesting. Unused stack costs no memory.
  set(stack_bytes 16777216)
  set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows)
  if(MSVC)
    target_link_options(${target} PRIVATE /STACK:${stack_bytes})
    target_sources(${target} PRIVATE ${folder}/program.manifest)
  else()
    target_link_options(${target} PRIVATE -static LINKER:--stack,${stack_bytes})
    target_sources(${target} PRIVATE ${folder}/program.rc)
    set_source_files_properties(${folder}/program.rc PROPERTIES INCLUDE_DIRECTORIES ${folder}
                                                                OBJECT_DEPENDS ${folder}/program.manifest)
  endif()
endfunction()
