# What `cmake --install` and CPack put on a machine. Nothing in it holds its own path, so it can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Ruse)

# Installs `target` as Ruse::`name`, with the headers in `headers`.
function(ruse_install_library target name headers export_set)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT ${export_set} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY ${headers}/ TYPE INCLUDE)
endfunction()

function(ruse_install_pkg_config name description requires libraries)
  set(prefix ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH prefix_from_here ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${prefix})
  string(REGEX REPLACE "/$" "" prefix_from_here ${prefix_from_here})
  file(RELATIVE_PATH library_folder ${prefix} ${CMAKE_INSTALL_FULL_LIBDIR})
  file(RELATIVE_PATH header_folder ${prefix} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/library.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# The stages of the compiler are many libraries here, and one for a game.
function(ruse_install_compiler)
  find_package(Threads REQUIRED)
  add_library(ruse_compiler STATIC)
  get_property(folders DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTY SUBDIRECTORIES)
  foreach(folder IN LISTS folders)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${folder})
    if(path MATCHES "^compiler/(.+)$")
      target_sources(ruse_compiler PRIVATE $<TARGET_OBJECTS:ruse_${CMAKE_MATCH_1}>)
    endif()
  endforeach()
  set_target_properties(ruse_compiler PROPERTIES LINKER_LANGUAGE CXX)
  # A game finds utf8proc and libcsv on its own machine, in RuseConfig.cmake.
  target_link_libraries(ruse_compiler PUBLIC ruse_runtime
                                      PRIVATE fmt::fmt $<INSTALL_INTERFACE:Ruse::utf8proc>
                                              $<INSTALL_INTERFACE:Ruse::csv> ${CMAKE_DL_LIBS} ${CMAKE_THREAD_LIBS_INIT})
  get_property(options TARGET ruse_platform PROPERTY INTERFACE_LINK_OPTIONS)
  target_link_options(ruse_compiler INTERFACE ${options})
  ruse_install_library(ruse_compiler compiler compiler/driver/include RuseCompilerTargets)
  install(EXPORT RuseCompilerTargets NAMESPACE Ruse:: DESTINATION ${package_folder})

  # libcsv has no pkg-config file of its own.
  set(libraries ruse_compiler csv ${CMAKE_DL_LIBS} ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER libraries EXCLUDE REGEX "^(c|gcc.*)$")
  list(JOIN libraries " -l" libraries)
  ruse_install_pkg_config(ruse-compiler "The Ruse compiler as a library" "ruse fmt libutf8proc"
                          "-l${libraries} ${CMAKE_THREAD_LIBS_INIT}")
endfunction()

# They need none of the libraries that they were made from, so even the compiler's is in the first export set.
function(ruse_install_shared_libraries)
  foreach(name runtime link compiler)
    if(TARGET ruse_shared_${name})
      set_target_properties(ruse_shared_${name} PROPERTIES EXPORT_NAME shared_${name})
      install(TARGETS ruse_shared_${name} EXPORT RuseTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
      if(TARGET ruse)
        add_dependencies(ruse ruse_shared_${name})
      endif()
    endif()
  endforeach()
endfunction()

ruse_install_library(ruse_runtime runtime vm/include RuseTargets)
ruse_install_pkg_config(ruse "The Ruse runtime" "" -lruse_runtime)
if(TARGET ruse_game_link)
  ruse_install_library(ruse_game_link link link/include RuseTargets)
  set(libraries ruse_game_link ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  if(WIN32)
    list(APPEND libraries ws2_32 bcrypt)
  endif()
  list(FILTER libraries EXCLUDE REGEX "^(c|gcc.*)$")
  list(JOIN libraries " -l" libraries)
  ruse_install_pkg_config(ruse-link "Lets Ruse's tools attach to a running game" ruse "-l${libraries}")
endif()
if(TARGET ruse)
  install(TARGETS ruse EXPORT RuseTargets)
  # The command has the standard library built in; this copy is for reading.
  install(DIRECTORY stdlib/std DESTINATION ${CMAKE_INSTALL_DATADIR}/ruse)
endif()
if(TARGET ruse_driver)
  ruse_install_compiler()
  # So that building the command, as run.sh does, builds all that is installed.
  add_dependencies(ruse ruse_compiler)
endif()
if(TARGET ruse_arena)
  ruse_install_library(ruse_arena arena stdlib/arena/include RuseTargets)
  install(DIRECTORY compiler/json/include/ TYPE INCLUDE)
endif()
if(TARGET ruse_shared_runtime)
  ruse_install_shared_libraries()
endif()
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/ruse OPTIONAL)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/ruse OPTIONAL)

install(EXPORT RuseTargets NAMESPACE Ruse:: DESTINATION ${package_folder})
configure_package_config_file(cmake/RuseConfig.cmake.in package/RuseConfig.cmake INSTALL_DESTINATION ${package_folder}
                              NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(package/RuseConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/RuseConfig.cmake ${PROJECT_BINARY_DIR}/package/RuseConfigVersion.cmake
              cmake/RuseBehaviors.cmake DESTINATION ${package_folder})
