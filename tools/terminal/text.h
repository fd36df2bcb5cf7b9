// Small helpers for putting messages together.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ruse::tools {

// "1 error", "2 errors"
std::string counted(size_t count, std::string_view noun);
std::string joined(const std::vector<std::string>& items, std::string_view separator);
// Each line, printable, after `margin` and with its newline.
std::string indented(std::string_view lines, std::string_view margin);
// Without blanks at either end.
std::string_view trimmed(std::string_view text);
// `share`, from 0 to 1, of so many columns, in eighths of a block.
std::string bar(double share, int columns);

}  // namespace ruse::tools
