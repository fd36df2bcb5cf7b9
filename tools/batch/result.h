// One run of a batch, for a program to read.
#pragma once

#include <string>

#include "tools/batch/tally.h"

namespace ruse::tools {

// A JSON object on one line, without its newline.
std::string result_line(Simulation& simulation, const Scorer& scorer);

}  // namespace ruse::tools
