#include "tools/common/text.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/syntax/token.h"
#include "tools/common/escape.h"

namespace ruse::tools {

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  std::string text;
  for (const std::string& item : items) {
    if (&item != items.data()) text += separator;
    text += item;
  }
  return text;
}

std::string indented(std::string_view lines, std::string_view margin) {
  std::string text;
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    text += fmt::format("{}{}\n", margin, printable(line));
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
  }
  return text;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string without_arguments(std::string_view step) { return std::string(step.substr(0, step.find('('))); }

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
  if (colon == std::string_view::npos || !syntax::is_name(label)) return {{}, trimmed(item)};
  return {label, trimmed(item.substr(colon + 1))};
}

std::string percent(double chance) {
  constexpr double least_shown = 0.0005;
  constexpr double rounding = 1e-9;  // by which a sum of chances may miss 1
  if (chance > 0 && chance < least_shown) return "<0.1%";
  if (chance < 1 - rounding && chance >= 1 - least_shown) return ">99.9%";
  std::string text = fmt::format("{:.1f}", chance * 100);
  if (text.ends_with(".0")) text.resize(text.size() - 2);
  return text + '%';
}

}  // namespace ruse::tools
