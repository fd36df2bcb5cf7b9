// `ruse repl --attach`: a prompt about a running game.
#pragma once

#include <memory>

#include "tools/debug/target.h"
#include "tools/repl/terminal/interpreter.h"

namespace ruse::tools {

std::unique_ptr<Interpreter> make_attached_prompt(Target target);

}  // namespace ruse::tools
