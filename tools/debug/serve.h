// `ruse debug`: the Debug Adapter Protocol on standard input and output.
#pragma once

#include <functional>

#include "tools/common/json.h"
#include "tools/debug/target.h"

namespace ruse::tools {

// Opens what the arguments of a `launch` or an `attach` name. Throws a Failure.
using TargetOpener = std::function<Target(const Json& arguments, bool attaches)>;

// Until the editor disconnects or goes away.
void serve_debugger(const TargetOpener& open);

}  // namespace ruse::tools
