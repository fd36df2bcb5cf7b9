// The arena's names for JSON values and for the problems in them.
#pragma once

#include "ruse/json.h"
#include "ruse/json_includes.h"

namespace ruse::arena {

using json::Place;
using json::Problem;
using Json = json::Value;

inline std::optional<Json> parse_json(std::string_view text, std::vector<Problem>& problems) {
  return json::parse(text, problems);
}

}  // namespace ruse::arena
