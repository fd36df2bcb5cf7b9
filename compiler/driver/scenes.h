// What the compiler needs to know of a test's scene. The arena reads the rest, and reports its mistakes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/driver/compile.h"

namespace ruse::driver {

// Those that a script can write. An agent without a `name` goes by its type. Nothing if the file is not JSON.
std::optional<std::vector<std::string>> read_agent_names(Compilation& compilation, uint32_t file);

}  // namespace ruse::driver
