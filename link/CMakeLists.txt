# Ruse::link, through which the tools attach to a running game. It needs the runtime, the C++ library and sockets.
ruse_add_module(ruse_game_link ruse_runtime $<$<BOOL:${WIN32}>:ws2_32> $<$<BOOL:${WIN32}>:bcrypt>)
add_library(Ruse::link ALIAS ruse_game_link)
target_include_directories(ruse_game_link PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
