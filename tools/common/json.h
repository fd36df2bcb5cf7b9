// JSON as the tools write it. An object keeps its members in the order in which they were added.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "ruse/json.h"

namespace ruse::tools {

using Json = nlohmann::ordered_json;

// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& value);
// The same with a space after each `,` and `:`, for output that people read too.
std::string json_line(const Json& value);

// What the project's own reader has read. Its numbers keep 15 digits.
Json json_from(const json::Value& value);

// These give a whole number without a point, and null for what is not finite.

// Rounded to so many significant digits.
Json json_number(double value, int digits);
// The shortest decimal that gives this float, where plain conversion would turn 0.1 into 0.10000000149011612.
Json json_number(float value);

}  // namespace ruse::tools
