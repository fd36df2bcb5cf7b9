// The shape of each machine, for the page to draw.
#pragma once

#include "compiler/syntax/source.h"
#include "tools/common/json.h"
#include "tools/why/decision.h"

namespace ruse::tools {

// A list, for the program that these sources make.
Json machines_json(const syntax::Sources& sources, const Locator& locator);

}  // namespace ruse::tools
