// What a state's transitions make of `done` and `failed`, which lets the layer skip tests and wakes.
#pragma once

#include "compiler/model/model.h"

namespace ruse::lower {

// Whether, while both are false, no transition holds and none reads anything else.
bool waits_only_for_results(const model::State& state);

// Whether a transition can come to hold because they turn false.
bool may_wait_for_no_result(const model::State& state);

}  // namespace ruse::lower
