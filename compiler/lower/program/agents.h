// Agent types: the keys that they carry, and the code that starts them.
#pragma once

#include "compiler/lower/program/dependencies.h"
#include "compiler/lower/program/families.h"

namespace ruse::lower {

// Fills the family's rows of `agents`. The versions of the behaviours that it runs must be in use.
void lower_family(Unit& unit, const Family& family, DependencyFinder& finder);
void lower_team(Unit& unit);

}  // namespace ruse::lower
