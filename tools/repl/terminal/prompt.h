// Feeds standard input to an Interpreter: with prompts and line editing on a terminal, and silently from anything else.
#pragma once

#include "tools/repl/repl.h"

namespace ruse::tools {

// False if input that did not come from a terminal was at fault.
bool run_prompt(Interpreter& repl);

}  // namespace ruse::tools
