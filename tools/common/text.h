// Small helpers for reading text, and for putting messages together.
#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "compiler/syntax/floats.h"
#include "compiler/syntax/text.h"

namespace ruse::tools {

using syntax::items_in;
using syntax::split_label;
using syntax::trimmed;

// "1 error", "2 errors"
std::string counted(size_t count, std::string_view noun);
std::string joined(const std::vector<std::string>& items, std::string_view separator);
// Each line, printable, after `margin` and with its newline.
std::string indented(std::string_view lines, std::string_view margin);
// "Attack", of the step "Attack(.light)".
std::string without_arguments(std::string_view step);
// Adds each run of characters that a name can be made of, in the form that the compiler keeps names in.
void add_words(std::string_view text, std::set<std::string>& words);
// "65%" or "12.5%". What can happen is never "0%", but "<0.1%"; and what can fail is never "100%".
std::string percent(double chance);

// Nothing, unless the whole text is one finite number that the type can hold.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  if constexpr (std::is_floating_point_v<Number>) {
    return syntax::parse_float<Number>(text);
  } else {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
  }
}

}  // namespace ruse::tools
