// The stages of lowering, which a whole program, a group and the declarations alone each go through in part.
#pragma once

#include <vector>

#include "compiler/lower/program/families.h"
#include "compiler/lower/program/reach.h"
#include "compiler/lower/unit.h"

namespace ruse::lower {

// What some agent types can run.
struct Roster {
  // `setters` is as for a ReachFinder.
  Roster(std::span<const model::Agent* const> agents, const TimerSetters* setters);

  ReachFinder finder;
  std::vector<Family> families;
  std::vector<Reach> reaches;  // by family
  Timers timers;               // that any of them reads, in order
};

void lower_agents(Unit& unit, Roster& roster);
// Lowers the functions that the code so far calls, and settles what depends on all of the code.
void finish_code(Unit& unit);
// What only the whole program's unit says: defaults, world senses and names.
void describe_declarations(Unit& unit, const std::vector<model::GameName>& names);

}  // namespace ruse::lower
