ruse_add_module(ruse_testing ruse_simulation)
# test_agent.cpp has inline functions of the runtime, which is built so.
target_compile_options(ruse_testing PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fno-strict-aliasing>)
