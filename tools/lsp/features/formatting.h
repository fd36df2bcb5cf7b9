#pragma once

#include <optional>
#include <string_view>

#include "tools/lsp/workspace/text.h"

namespace ruse::lsp {

// One edit, from the first line that changes to the last. There is none if the text is formatted, or has a syntax
// error.
std::optional<TextEdit> formatting_edit(std::string_view text);

}  // namespace ruse::lsp
