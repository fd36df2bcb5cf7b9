// JSON in which every value knows where it was written.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ruse::arena {

// Byte offsets into the text; `end` is excluded.
struct Place {
  uint32_t begin = 0;
  uint32_t end = 0;
};

struct Problem {
  Place place;
  std::string message;
  std::string help;  // may be empty
};

struct Json {
  enum class Kind { null, boolean, number, text, list, object };

  Kind kind = Kind::null;
  bool boolean = false;
  double number = 0;
  std::string text;
  std::vector<Json> items;  // of a list or an object
  Place place;

  // For a member of an object.
  std::string key;
  Place key_place;
};

// Takes UTF-8. Beyond strict JSON it allows comments, a comma after the last item, and no-break spaces.
std::optional<Json> parse_json(std::string_view text, std::vector<Problem>& problems);

}  // namespace ruse::arena
