// `renamed` lines, which tell a patch what became of an old name.
#pragma once

#include "compiler/check/state/checker.h"

namespace ruse::check {

// Fills Program::renames.
void check_renames(Checker& checker);

}  // namespace ruse::check
