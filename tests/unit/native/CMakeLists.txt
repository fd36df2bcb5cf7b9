if(RUSE_HAS_NATIVE)
  ruse_add_unit_tests(native_tests ruse_native ruse_runtime)
endif()
