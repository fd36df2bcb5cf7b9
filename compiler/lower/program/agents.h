// Agent types and teams: their layout, and the entries that the runtime calls.
#pragma once

#include "compiler/lower/program/needs.h"

namespace ruse::lower {

// Its behaviours must have been lowered.
void lower_agent(Unit& unit, const model::Agent& agent, NeedFinder& finder);
void lower_team(Unit& unit);

}  // namespace ruse::lower
