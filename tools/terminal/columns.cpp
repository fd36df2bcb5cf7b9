#include "tools/terminal/columns.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "compiler/syntax/utf8.h"
#include "tools/common/escape.h"

namespace ruse::tools {

size_t column_width(const std::vector<std::string>& texts) {
  constexpr size_t widest = 64;
  size_t width = 0;
  for (const std::string& text : texts) width = std::max<size_t>(width, syntax::display_width(printable(text)));
  return std::min(width, widest);
}

std::string padded(std::string_view text, size_t width) {
  std::string shown = printable(text);
  if (syntax::display_width(shown) > width) {
    size_t end = 0;
    for (size_t used = 0;;) {
      const syntax::Character next = syntax::first_character(std::string_view(shown).substr(end));
      used += syntax::display_width(next.code);
      if (used >= width) break;
      end += next.size;
    }
    shown.replace(end, std::string::npos, "…");
  }
  return shown + std::string(width - std::min<size_t>(width, syntax::display_width(shown)), ' ');
}

std::string bar(double share, int width) {
  constexpr std::array eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const long filled = std::lround(std::clamp(share, 0.0, 1.0) * width * 8);
  std::string text;
  for (long i = 0; i < filled / 8; ++i) text += "█";
  return text + eighths[filled % 8];
}

}  // namespace ruse::tools
