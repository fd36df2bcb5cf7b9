// Tables in a terminal. A width counts its columns, of which an East Asian character takes two.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ruse::tools {

// The width of a column that is to hold these, which one long text does not stretch without end.
size_t column_width(const std::vector<std::string>& texts);
// Printable, with spaces after it up to `width`. What is wider is cut short.
std::string padded(std::string_view text, size_t width);
// `share`, from 0 to 1, of `width`, in eighths of a block.
std::string bar(double share, int width);

}  // namespace ruse::tools
