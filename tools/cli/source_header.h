// The header with which a game records its source in one call.
#pragma once

#include <string>

#include "compiler/syntax/source.h"

namespace ruse::tools {

// C that holds every file, and defines `NAME_record_source(world)`.
std::string source_header(const syntax::Sources& sources, const std::string& name);

}  // namespace ruse::tools
