find_package(nlohmann_json 3.9 REQUIRED)

ruse_add_module(ruse_json)
target_include_directories(ruse_json PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# Only headers, so a game that links the installed libraries does not need it.
target_link_libraries(ruse_json PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
