// Diagnostics, on standard error.
#pragma once

#include "compiler/syntax/diagnostics.h"

namespace ruse::tools {

syntax::Colour diagnostic_colour();
void show_diagnostics(const syntax::Diagnostics& diagnostics, const syntax::Sources& sources);

}  // namespace ruse::tools
