// An agent's stack as a debugger shows it.
#pragma once

#include <string>
#include <vector>

#include "tools/debug/twin.h"

namespace ruse::tools {

struct StackEntry {
  std::string name;
  std::string file;  // as the tables name it
  uint32_t line = 0, column = 1;
  std::vector<Variable> variables;  // all that its code can name, innermost first
  std::vector<std::string> queue;
  bool begins_strand = false;  // it runs side by side with the entries before it
};

// The frames that the agent is in at the twin's moment, outermost first. If it is not running just then, they are those
// that lead to the latest of its own script's lines.
std::vector<SharedFrame> main_strand(Twin& twin, ruse_entity agent);

// Innermost first: the functions that it is in, its main strand, and then the others.
std::vector<StackEntry> stack_of(Twin& twin, ruse_entity agent);
// The first of those. For an agent that runs nothing, it stands for the agent's own declaration.
StackEntry top_of(Twin& twin, ruse_entity agent);

}  // namespace ruse::tools
