// Liveness analysis of a body: which locals must be spilled across a wait, and which entities must still exist after
// it.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "compiler/lower/code/frame.h"

namespace ruse::lower {

// The control flow of a coroutine that the blocks of its `run` do not show.
struct CoroutineFlow {
  BlockId start = 0;
  std::vector<BlockId> resumes;                        // entered after a wait
  std::vector<std::pair<BlockId, BlockId>> edges;      // from where it suspends to where it resumes
  std::vector<BlockId> entity_checks;                  // placeholders for the checks that live entities still exist
  std::vector<std::pair<SlotId, BlockId>> child_uses;  // entities that a child uses, and the block where it starts
  BlockId indirect_jump = 0;                           // a block whose real successors are in `edges`
};

// Moves the locals that are live across a wait into the frame. Fills each entity check with:
//
//   for each plain entity that is live here: if it is gone: goto lost()
//
// Returns the slots of the outer entities that the body uses.
std::vector<SlotId> spill_locals(Code& code, const CoroutineFlow& flow, const std::function<BlockId()>& lost);

}  // namespace ruse::lower
