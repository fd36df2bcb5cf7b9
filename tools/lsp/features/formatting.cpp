#include "tools/lsp/features/formatting.h"

#include <algorithm>

#include "tools/format/format.h"

namespace ruse::lsp {
namespace {

// The editor decides how lines end.
std::string with_line_endings_of(std::string_view model, const std::string& text) {
  const size_t first = model.find_first_of("\r\n");
  if (first == std::string_view::npos || model[first] == '\n') return text;
  const std::string_view ending = model.substr(first).starts_with("\r\n") ? "\r\n" : "\r";
  std::string converted;
  for (const char& byte : text) converted += byte == '\n' ? ending : std::string_view(&byte, 1);
  return converted;
}

}  // namespace

std::optional<TextEdit> formatting_edit(std::string_view text) {
  const std::optional<std::string> standard = format::format_text(text);
  if (!standard) return std::nullopt;
  const std::string formatted = with_line_endings_of(text, *standard);
  if (formatted == text) return std::nullopt;

  size_t head = std::mismatch(text.begin(), text.end(), formatted.begin(), formatted.end()).first - text.begin();
  while (head > 0 && text[head - 1] != '\n') --head;
  size_t tail = std::mismatch(text.rbegin(), text.rend() - head, formatted.rbegin(), formatted.rend() - head).first -
                text.rbegin();
  // The edit takes in the line ending, so that it never splits a CRLF or a character.
  const size_t next_line = text.find('\n', text.size() - tail);
  tail = next_line == std::string_view::npos ? 0 : text.size() - next_line - 1;
  return TextEdit{{position_in(text, head), position_in(text, text.size() - tail)},
                  formatted.substr(head, formatted.size() - tail - head)};
}

}  // namespace ruse::lsp
