// The whole output: the machines with what they need, and an agent that runs the first.
#pragma once

#include <string>

#include "tools/relink/reading/library.h"
#include "tools/relink/writing/names.h"

namespace ruse::relink {

// Each machine is written out in full, with its base and its patches applied.
std::string write_flattened(const Library& library, const NameList& names, Report& report);
// Each machine is a variant of its base, where that means the same. The library must have loaded the bases.
std::string write_with_variants(const Library& library, const NameList& names, Report& report);

}  // namespace ruse::relink
