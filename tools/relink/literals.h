// Values from a file, as Ruse text that can be nothing but a value.
#pragma once

#include <string>
#include <string_view>

namespace ruse::relink {

// Fit to stand between quotes, or in a line comment. A NUL, or a byte that is not UTF-8, becomes U+FFFD.
std::string escaped(std::string_view text);
// Whether `escaped` loses nothing of it.
bool is_clean_text(std::string_view text);
std::string string_literal(std::string_view text);
// Only of ASCII letters, as the game does it.
std::string lower_case(std::string_view text);

// These take finite numbers.
std::string float_literal(float value);
std::string time_literal(float seconds);

}  // namespace ruse::relink
