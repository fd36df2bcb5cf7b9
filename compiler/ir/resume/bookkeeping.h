// Trims the fuel and the wakes of the code behind resume points.
#pragma once

#include "compiler/ir/passes/draft.h"

namespace ruse::ir {

// A visit that starts at a resume point has at least vm::fuel_for_resuming. A `burn` that cannot use that up cannot
// fault, so it is put off until something can see the fuel, and on most ways nothing does. This also drops each `watch`
// that the visit has done already.
//
// Block 0 switches on the resume point, and its first target is the plain walk.
void trim_bookkeeping(Draft& draft);

}  // namespace ruse::ir
