#include "compiler/syntax/text.h"

#include <algorithm>

#include "compiler/syntax/token.h"

namespace ruse::syntax {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::optional<std::vector<std::string_view>> items_in(std::string_view text, char open, char close) {
  const size_t first = text.find(open);
  if (first == std::string_view::npos || !text.ends_with(close)) return std::nullopt;
  text = trimmed(text.substr(first + 1, text.size() - first - 2));
  std::vector<std::string_view> items;
  int depth = 0;
  bool is_quoted = false;
  size_t start = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (text[i] == '(' || text[i] == '[') ++depth;
    if (text[i] == ')' || text[i] == ']') --depth;
    if (text[i] != ',' || depth != 0) continue;
    items.push_back(trimmed(text.substr(start, i - start)));
    start = i + 1;
  }
  if (!text.empty()) items.push_back(trimmed(text.substr(start)));
  return items;
}

std::pair<std::string_view, std::string_view> split_label(std::string_view item) {
  const size_t colon = item.find(':');
  const std::string_view label = trimmed(item.substr(0, colon));
  if (colon == std::string_view::npos || !is_name(label)) return {{}, trimmed(item)};
  return {label, trimmed(item.substr(colon + 1))};
}

}  // namespace ruse::syntax
