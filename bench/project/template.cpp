#include "bench/project/template.h"

#include <fmt/format.h>

#include <cmath>
#include <random>
#include <stdexcept>

namespace ruse::bench {

std::string fill_template(std::string_view text, std::string_view name, int number) {
  constexpr int first_id = 1'000;
  constexpr int ids_per_type = 10;
  // The standard fixes this engine's numbers, but not those of its distributions.
  std::mt19937 random(number);
  std::string filled;
  for (size_t mark = 0; (mark = text.find('$')) != std::string_view::npos;) {
    filled += text.substr(0, mark);
    text.remove_prefix(mark);
    if (text.starts_with("$name")) {
      filled += name;
      text.remove_prefix(std::string_view("$name").size());
      continue;
    }
    const size_t open = text.find('(');
    const size_t close = text.find(')');
    if (open > close || close == std::string_view::npos) throw std::runtime_error("a template has a stray `$`");
    const std::string argument(text.substr(open + 1, close - open - 1));
    if (text.starts_with("$id")) {
      filled += std::to_string(first_id + number * ids_per_type + std::stoi(argument));
    } else {
      const double value = std::stod(argument) * static_cast<double>(800 + random() % 401) / 1000;
      const bool is_whole = argument.find('.') == std::string::npos;
      filled += is_whole ? std::to_string(std::lround(value)) : fmt::format("{:.2f}", value);
    }
    text.remove_prefix(close + 1);
  }
  return filled += text;
}

}  // namespace ruse::bench
