// Which of a body's locals must outlive a wait, and which of its entities must still exist when it wakes.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "compiler/lower/code/frame.h"

namespace ruse::lower {

// What the blocks of a body's `run` do not show.
struct Waking {
  BlockId start = 0;
  std::vector<BlockId> resumes;                    // entered after a wait
  std::vector<std::pair<BlockId, BlockId>> links;  // from where it stops to where it goes on
  std::vector<BlockId> guards;                     // gaps in which it can fail over an entity that is gone
  std::vector<std::pair<SlotId, BlockId>> loans;   // entities that a block which starts there will use
  BlockId opaque = 0;                              // its ways out are among the links
};

// Moves those locals into the frame, and fills the guards with jumps to `lost()`.
// Returns the entities from outside that the body uses.
std::vector<SlotId> settle_locals(Code& code, const Waking& waking, const std::function<BlockId()>& lost);

}  // namespace ruse::lower
