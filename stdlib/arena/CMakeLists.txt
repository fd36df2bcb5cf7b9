ruse_add_module(ruse_arena ruse_runtime $<BUILD_INTERFACE:ruse_json>)
add_library(Ruse::arena ALIAS ruse_arena)
target_compile_features(ruse_arena PUBLIC cxx_std_20)
target_include_directories(ruse_arena PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# The installed arena holds the JSON reader itself, so that a game can link it without the compiler.
target_sources(ruse_arena PRIVATE $<TARGET_OBJECTS:ruse_json>)
