# examples/game, built against the installed package and played with no display.
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(GAME_SDL QUIET sdl2>=2.0.18 SDL2_ttf)
endif()
if(NOT RUSE_INSTALL OR NOT GAME_SDL_FOUND)
  message(STATUS "The example game is not tested: it needs SDL2, SDL2_ttf and RUSE_INSTALL")
  return()
endif()

add_test(NAME game COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}/examples/game
                           -DBUILD=${CMAKE_CURRENT_BINARY_DIR}/duel -DPREFIX=${PROJECT_BINARY_DIR}/installed
                           -DCOMPILER=${CMAKE_CXX_COMPILER} -DHAS_NATIVE=${RUSE_HAS_NATIVE}
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/Play.cmake)
set_tests_properties(game PROPERTIES FIXTURES_REQUIRED ruse_installed FIXTURES_SETUP duel LABELS heavy)

add_test(NAME game.debugged COMMAND ${PROJECT_SOURCE_DIR}/tests/debugger/run.sh ${PROJECT_BINARY_DIR} duel)
set_tests_properties(game.debugged PROPERTIES FIXTURES_REQUIRED "duel;debug_client" LABELS heavy
                                              ENVIRONMENT RUSE_HAS_NATIVE=${RUSE_HAS_NATIVE})
