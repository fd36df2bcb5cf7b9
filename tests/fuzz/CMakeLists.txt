if(UNIX)
  ruse_add_folders(tests/fuzz)
endif()
