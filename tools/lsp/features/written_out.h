// A variant as it would be if it were written out in full.
#pragma once

#include <string>

#include "tools/lsp/workspace/analysis.h"

namespace ruse::lsp {

// It has a line for each member, in the order in which they run or are tried. Long blocks are left out, and a comment
// says where each inherited member is from. The variant must be an agent or a behaviour that has a base.
std::string written_out(const Analysis& analysis, const check::Definition& variant);

}  // namespace ruse::lsp
