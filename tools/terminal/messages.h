// Diagnostics, on standard error.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "compiler/syntax/diagnostics.h"

namespace ruse::tools {

syntax::Colour diagnostic_colour();
void show_diagnostics(const syntax::Diagnostics& diagnostics, const syntax::Sources& sources);

// "1 error", "2 errors"
std::string counted(size_t count, std::string_view noun);

}  // namespace ruse::tools
