// From the program's arguments to the command that they name.
#pragma once

#include "tools/cli/command.h"

namespace ruse::tools {

// Gives the command with its options set, or null if the arguments only asked for help or the version, which it prints.
// Throws a UsageError.
Command* parse_command_line(int argc, const char* const* argv);

}  // namespace ruse::tools
