// Writes down all that the lowering of a group can read, which is what makes a cache of its code safe.
#pragma once

#include "compiler/lower/groups/groups.h"

namespace ruse::lower {

// Takes a group with its agent types and its roster. Fills in the rest of its program, its description and its files.
void describe_group(Group& group, const Unit& whole);

}  // namespace ruse::lower
