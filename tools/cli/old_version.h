// What `ruse run --against` names: a script, a scene, or the lines that `--json` printed.
#pragma once

#include <optional>
#include <string>

#include "tools/cli/script.h"

namespace ruse::tools {

// It has either results, or a scene to play.
struct OldVersion {
  std::optional<std::string> results;
  std::optional<Script> script;  // nothing if it is the new one
  Scene scene;
};

// An old script plays in `scene`, and an old scene plays its own script unless the command line `has_file`. Throws a
// Failure.
OldVersion open_old_version(const std::string& path, bool has_file, const Scene& scene, driver::Options compiler,
                            driver::Engine engine);

}  // namespace ruse::tools
