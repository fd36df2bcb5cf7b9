// Runs the code of a verified image.
//
// Context::registers points to Image::working_size bytes, and no run may start on them, or on Context::scratch, while
// another is under way: a test, whose steps tick the world, needs a context of its own.
//
// An agent type's entries, and those of its nodes, are safe only for an agent of that type. A test and
// `initialise_team_entry` need an agent that is just a header, and a `team_of` that has a row for Context::slot.
// Context::fault must be `none` at the start.
#pragma once

#include <cstdint>

#include "vm/core/context.h"
#include "vm/format/image.h"

namespace ruse::vm {

// As NativeEntry.
void run_entry(const Image& image, uint32_t entry, Context* context, uint8_t* agent, uint8_t* frame, int32_t argument);

// As NativeVisits.
uint32_t run_visits(const Image& image, uint32_t agent_type, Context* context, const uint32_t* slots, uint32_t count);

}  // namespace ruse::vm
