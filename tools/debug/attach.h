// The tools' end of the link to a running game.
#pragma once

#include <string>

#include "tools/debug/target.h"

namespace ruse::tools {

// `game` is the name or the process number of one of this user's running games, or empty if there is only one. The
// target has the script that the game names, unless one is given. Throws a Failure.
Target attach_to_game(const std::string& game, std::optional<std::string> script, const driver::Options& compiler);

}  // namespace ruse::tools
