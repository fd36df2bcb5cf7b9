// `ruse view --live`: the viewer's page of a game that is still running.
#pragma once

#include "tools/debug/target.h"

namespace ruse::tools {

// Prints the page's address, and serves it until Ctrl-C. Throws a Failure.
void serve_live_view(const Target& target);

}  // namespace ruse::tools
