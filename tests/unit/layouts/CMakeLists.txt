find_package(Threads REQUIRED)
ruse_add_unit_tests(layouts_tests ruse_driver Threads::Threads)
ruse_add_behaviors(layouts_tests SOURCES duel.ruse MODE bytecode)
