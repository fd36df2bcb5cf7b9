# The tests that drive the `ruse` command.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# ruse_add_command_test(NAME COMMAND...) runs in the project's folder, with $RUSE set and a cache in the build folder.
function(ruse_add_command_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(environment RUSE=$<TARGET_FILE:ruse> RUSE_HAS_NATIVE=${RUSE_HAS_NATIVE} XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endfunction()

set(run ${Python3_EXECUTABLE} -B tests/runners/run.py)

# Each way of running a program, as a name and its flags.
set(ways vm no_sleep unoptimised shake c)
set(vm_flags --engine vm)
set(no_sleep_flags --no-sleep)
set(unoptimised_flags --no-optimise)
set(shake_flags --shake)
set(c_flags --engine c)
if(RUSE_HAS_NATIVE)
  list(APPEND ways jit aot)
  set(jit_flags --engine jit)
  set(aot_flags --engine aot)
endif()

foreach(way IN LISTS ways)
  ruse_add_command_test(conformance.${way} ${run} programs tests/conformance ${${way}_flags})
  ruse_add_command_test(language.${way} ${run} programs tests/language ${${way}_flags})
  # These take long to compile, and the two native engines share their code generator, so each takes half.
  set(folders examples stdlib)
  if(way STREQUAL jit)
    set(folders stdlib)
  elseif(way STREQUAL aot)
    set(folders examples)
  endif()
  ruse_add_command_test(examples.${way} ruse test ${folders} ${${way}_flags})
  if(NOT way STREQUAL vm)
    set_tests_properties(language.${way} examples.${way} PROPERTIES LABELS heavy)
  endif()
  if(way MATCHES "jit|aot")
    set_tests_properties(conformance.${way} PROPERTIES LABELS heavy)
  endif()
endforeach()

# tcc takes seconds where an optimising compiler takes minutes. Those get the random programs and the shipping tests.
find_program(RUSE_TCC tcc)
set(RUSE_QUICK_C CFLAGS=-O0 CACHE INTERNAL "The environment in which `--engine c` compiles soonest")
if(RUSE_TCC)
  set(RUSE_QUICK_C CC=${RUSE_TCC} CACHE INTERNAL "")
endif()
set_property(TEST conformance.c language.c examples.c APPEND PROPERTY ENVIRONMENT ${RUSE_QUICK_C})

ruse_add_command_test(examples.warnings ruse check --werror examples stdlib)
ruse_add_command_test(examples.formatted ruse fmt --check examples stdlib)
ruse_add_command_test(diagnostics ${run} diagnostics)
ruse_add_command_test(docs ${run} docs)
ruse_add_command_test(docs.library ${Python3_EXECUTABLE} -B stdlib/document.py --check)

file(GLOB scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/command/test_*.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" topic ${script})
  ruse_add_command_test(command.${topic} ${Python3_EXECUTABLE} -B -m unittest discover -s tests/command -p test_${topic}.py)
endforeach()
# These start `ruse` so often that the sanitizers' build would take minutes over them.
set_tests_properties(command.limits command.relink command.arena command.placement command.usage command.lsp_speed
                     command.batches command.relink_variants command.why_limits command.native_c command.sweeps
                     command.repl_large command.view_navigation command.view_rollbacks command.why_causes PROPERTIES LABELS heavy)
