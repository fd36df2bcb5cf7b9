# `cpack` in the build folder makes a .tar.gz and, on Debian and its kin, a .deb. For Windows it makes a .zip.
set(CPACK_PACKAGE_NAME ruse)
set(CPACK_PACKAGE_VENDOR "The Ruse project")
set(CPACK_PACKAGE_CONTACT "The Ruse project" CACHE STRING "The maintainer that packages name")
set(CPACK_PACKAGE_DESCRIPTION
    "The ruse command, the runtime and the compiler as libraries, and their CMake and pkg-config files.")
string(TOLOWER "ruse-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_GENERATOR TGZ)

if(WIN32)
  set(CPACK_GENERATOR ZIP)
  # Whoever has the zip may have no checkout.
  install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/ruse OPTIONAL)
endif()

set(RUSE_BUNDLE "" CACHE PATH "A folder whose contents go in each package too, such as libraries' DLLs and licences")
if(RUSE_BUNDLE)
  install(DIRECTORY ${RUSE_BUNDLE}/ DESTINATION .)
endif()

find_program(RUSE_DPKG_SHLIBDEPS dpkg-shlibdeps)
mark_as_advanced(RUSE_DPKG_SHLIBDEPS)
if(RUSE_DPKG_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libutf8proc-dev, libcsv-dev")
  if(RUSE_HAS_NATIVE)
    # Both are looked for only when native code is asked for.
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libllvm${RUSE_LLVM_MAJOR}, gcc | c-compiler")
  endif()
endif()

include(CPack)
