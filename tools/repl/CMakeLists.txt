# libedit does not run on Windows, whose console edits lines itself.
if(WIN32)
  set_source_files_properties(terminal/libedit_editor.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  set_source_files_properties(terminal/plain_editor.cpp PROPERTIES HEADER_FILE_ONLY ON)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)
endif()
ruse_add_module(ruse_repl ruse_testing ruse_timeline ruse_why ruse_odds $<TARGET_NAME_IF_EXISTS:PkgConfig::libedit>)
