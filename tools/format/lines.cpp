#include "tools/format/lines.h"

#include <algorithm>

#include "compiler/syntax/utf8.h"
#include "tools/format/format.h"

namespace ruse::format {
namespace {

std::string_view without_trailing_blanks(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace

void Lines::start_line(size_t indent) { lines_.push_back({indent, indent}); }

void Lines::append(std::string_view text, size_t width) {
  lines_.back().code += text;
  lines_.back().width += width;
}

// Its later lines keep their indentation, since they may hold a table or a drawing.
void Lines::append_block_comment(std::string_view comment) {
  for (;;) {
    const size_t end = comment.find_first_of("\r\n");
    const std::string_view line = without_trailing_blanks(comment.substr(0, end));
    append(line, syntax::display_width(line));
    if (end == std::string_view::npos) return;
    comment.remove_prefix(end + (comment.substr(end).starts_with("\r\n") ? 2 : 1));
    start_line(0);
  }
}

void Lines::end_with_comment(std::string_view comment) { lines_.back().comment = without_trailing_blanks(comment); }

// A run ends where lining up would push a comment past the line's width.
size_t Lines::end_of_aligned_run(size_t first, size_t& column) const {
  column = lines_[first].width;
  size_t longest = syntax::display_width(lines_[first].comment);
  size_t end = first + 1;
  for (; lines_[first].has_both() && end < lines_.size() && lines_[end].has_both(); ++end) {
    longest = std::max<size_t>(longest, syntax::display_width(lines_[end].comment));
    if (std::max(column, lines_[end].width) + 1 + longest > line_width) break;
    column = std::max(column, lines_[end].width);
  }
  return end;
}

std::string Lines::text() const {
  std::string text;
  for (size_t i = 0; i < lines_.size();) {
    size_t column = 0;
    for (const size_t end = end_of_aligned_run(i, column); i < end; ++i) {
      const Line& line = lines_[i];
      text.append(line.indent, ' ') += line.code;
      if (line.has_both()) text.append(column + 1 - line.width, ' ');
      text.append(line.comment) += '\n';
    }
  }
  return text;
}

}  // namespace ruse::format
