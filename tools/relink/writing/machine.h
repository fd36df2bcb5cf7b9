// Machines as Ruse text, with a line for each item. The formatter does the rest of the layout.
#pragma once

#include <deque>
#include <string>

#include "tools/relink/reading/fsm.h"
#include "tools/relink/writing/names.h"

namespace ruse::relink {

// All the machines with what they need, and an agent that runs the first.
std::string write_program(const std::deque<Fsm>& machines, const NameList& names, Report& report);

}  // namespace ruse::relink
