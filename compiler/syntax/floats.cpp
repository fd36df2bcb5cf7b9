#include "compiler/syntax/floats.h"

#include <fast_float/fast_float.h>

#include <cmath>

namespace ruse::syntax {

template <class Float>
std::optional<Float> parse_float(std::string_view text) {
  Float value = 0;
  const char* first = text.data();
  const auto [end, error] = fast_float::from_chars(first, first + text.size(), value);
  if (error != std::errc() || end != first + text.size()) return std::nullopt;
  // Before its version 4, fast_float rounds what is out of range without an error.
  const bool vanished = value == 0 && text.find_first_of("123456789") < text.find_first_of("eE");
  if (vanished || !std::isfinite(value)) return std::nullopt;
  return value;
}

template std::optional<float> parse_float(std::string_view);
template std::optional<double> parse_float(std::string_view);

}  // namespace ruse::syntax
