#include "tools/common/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "compiler/syntax/utf8.h"
#include "tools/common/escape.h"

namespace ruse::tools {

void add_words(std::string_view text, std::set<std::string>& words) {
  const auto is_in_word = [](unsigned char byte) { return byte >= 0x80 || std::isalnum(byte) != 0 || byte == '_'; };
  for (auto end = text.begin(); end != text.end();) {
    const auto start = std::find_if(end, text.end(), is_in_word);
    end = std::find_if_not(start, text.end(), is_in_word);
    if (start != end) words.insert(syntax::to_nfc(std::string_view(start, end)));
  }
}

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

std::string without_arguments(std::string_view step) { return std::string(step.substr(0, step.find('('))); }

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
