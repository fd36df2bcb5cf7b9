// Reads the main file and all that it imports, and enters their top-level names.
#pragma once

#include "compiler/check/check.h"
#include "compiler/check/state/checker.h"

namespace ruse::check {

void load_modules(Checker& checker, const ModuleFile& main_file, const ModuleLoader& load,
                  syntax::Diagnostics& diagnostics, const Options& options);
void declare_symbols(Checker& checker);

}  // namespace ruse::check
