// The shape of each machine, for the page to draw.
#pragma once

#include <string>

#include "compiler/syntax/source.h"
#include "tools/why/decision.h"

namespace ruse::tools {

// Items of a JSON list, for the program that these sources make.
std::string machines_json(const syntax::Sources& sources, const Locator& locator);

}  // namespace ruse::tools
