find_package(Threads REQUIRED)
ruse_add_unit_tests(runtime_tests ruse_driver Threads::Threads)
