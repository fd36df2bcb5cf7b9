// Gathers the main file's warnings, once the whole program has been checked.
#pragma once

#include "compiler/check/state/checker.h"

namespace ruse::check {

void report_warnings(Checker& checker, const syntax::Sources& sources, syntax::Diagnostics& diagnostics);

}  // namespace ruse::check
