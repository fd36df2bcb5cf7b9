// Floats from text, alike in every locale and with every C++ library.
#pragma once

#include <optional>
#include <string_view>

namespace ruse::syntax {

// The `float` or `double` nearest to a decimal such as "-1.5e3". Nothing, unless that is the whole text and the type
// can hold it: it may round neither to infinity nor to zero.
template <class Float>
std::optional<Float> parse_float(std::string_view text);

}  // namespace ruse::syntax
