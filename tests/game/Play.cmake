# Builds the game in a mode, runs its test, and gives the hash that the fight ended with. It leaves a copy for
# tests/debugger to attach to.
function(play mode hash)
  execute_process(COMMAND ${CMAKE_COMMAND} -S ${SOURCE} -B ${BUILD} -DCMAKE_PREFIX_PATH=${PREFIX} -DDUEL_MODE=${mode}
                          -DCMAKE_CXX_COMPILER=${COMPILER} "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wno-missing-field-initializers"
                  COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${BUILD} COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${BUILD}/duel_test ${BUILD}/scratch OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
  set(${hash} "${printed}" PARENT_SCOPE)
  file(COPY_FILE ${BUILD}/duel_debugged ${BUILD}/duel_${mode})
endfunction()

play(bytecode bytecode_hash)
if(HAS_NATIVE)
  play(native native_hash)
  if(bytecode_hash STREQUAL "" OR NOT native_hash STREQUAL bytecode_hash)
    message(FATAL_ERROR "The fight ended with ${bytecode_hash} as bytecode, but ${native_hash} as native code")
  endif()
endif()
