// Analyses how a state's transitions use `done` and `failed`, so that the layer can skip tests and wakes.
#pragma once

#include "compiler/model/model.h"

namespace ruse::lower {

// Whether the tests can be skipped while `done` and `failed` are both false.
bool waits_only_for_results(const model::State& state);

// Whether a transition may be affected when `done` or `failed` turns false again, as `when not done` is.
bool reacts_to_cleared_result(const model::State& state);

}  // namespace ruse::lower
