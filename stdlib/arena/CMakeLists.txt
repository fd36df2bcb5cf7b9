find_package(nlohmann_json 3.9 REQUIRED)

ruse_add_module(ruse_arena ruse_runtime)
add_library(Ruse::arena ALIAS ruse_arena)
target_compile_features(ruse_arena PUBLIC cxx_std_20)
target_include_directories(ruse_arena PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# Only headers, so a game that links the installed arena does not need it.
target_link_libraries(ruse_arena PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
