// One machine as Ruse text, with a line for each item. The formatter does the rest of the layout.
#pragma once

#include "tools/relink/writing/declarations.h"
#include "tools/relink/writing/outline.h"

namespace ruse::relink {

// With its base and its patches written out in full. It has no states if the machine has no nodes. `bytes` counts the
// text of all machines, which has a limit.
LayerOutline outline_machine(const Fsm& fsm, const NameList& names, Declarations& declarations, size_t& bytes);

}  // namespace ruse::relink
