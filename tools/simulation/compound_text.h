// Lists, maps, structs and optionals as text, for those who show some of the values inside in their own way.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "tools/simulation/values.h"

namespace ruse::tools {

using ShowPart = std::function<std::string(ruse_type type, const uint8_t* value)>;

// "[Elder, Younger]": as a script would spell it, with `show` for each part. Nothing if the type has no parts, as
// `entity?` has none.
std::optional<std::string> format_compound(const Tables& tables, ruse_type type, const void* value,
                                           const ShowPart& show);

}  // namespace ruse::tools
