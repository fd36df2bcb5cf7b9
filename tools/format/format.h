// Lays out Ruse source in the one standard style.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/syntax/ast.h"

namespace ruse::format {

inline constexpr size_t line_width = 120;

// The tree must have no errors. The result has the same tokens and comments, and its lines end in LF.
std::string format(const syntax::Tree& tree);

// Formats UTF-8 text; nothing if it has a syntax error.
std::optional<std::string> format_text(std::string_view text);

}  // namespace ruse::format
