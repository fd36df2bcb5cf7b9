// What the compiler needs to know of a test's scene. The arena reads the rest, and reports its mistakes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/driver/compile.h"
#include "compiler/driver/modules.h"

namespace ruse::driver {

// Those that a script can write. An agent without a `name` goes by its type. The scenes that it includes become
// sources too. Nothing if one of them is missing or is not JSON.
std::optional<std::vector<std::string>> read_agent_names(Compilation& compilation, Modules& modules, uint32_t file);

}  // namespace ruse::driver
