// Runs the code of a `test`. It works with the runtime's insides, but is kept out of it, since no game needs it.
#pragma once

#include <cstdint>

#include "vm/core/context.h"
#include "vm/include/ruse.h"

namespace ruse::vm {

// Carries out a row of `test_steps` through the public API. False stops the test.
using TestStep = bool (*)(void* user, uint32_t step, uint8_t* values);

// Runs a row of `tests`, whose program must outlive the call. A step may put another world with the same bytecode in
// `world`. What the test prints, and its fault, go to the world's hooks with no agent; a test that a step has stopped
// gives Fault::test_failed, which is not reported. A whole test has a hundred times an agent's budget.
Fault run_test(ruse_world*& world, uint32_t test, TestStep step, void* user);

}  // namespace ruse::vm
