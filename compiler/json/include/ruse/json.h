// Reads JSON into values that know where they were written, so that a message can point at them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ruse::json {

// Byte offsets into the text; `end` is excluded.
struct Place {
  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t file = 0;  // which text, where one includes others
};

struct Problem {
  Place place;
  std::string message;
  std::string help;  // may be empty
};

struct Value {
  enum class Kind { null, boolean, number, text, list, object, bytes };  // only MessagePack has bytes

  Kind kind = Kind::null;
  bool boolean = false;
  double number = 0;
  std::string text;          // also all the digits of a number that is written as a whole one
  std::vector<Value> items;  // of a list or an object, in the file's order
  Place place;

  // For a member of an object.
  std::string key;
  Place key_place;
};

// Takes UTF-8. Beyond strict JSON it allows comments, a comma after the last item, and no-break spaces.
// If the text is bad, it adds one problem and returns nothing.
std::optional<Value> parse(std::string_view text, std::vector<Problem>& problems);

// The rest is for files that other programs write, which follow other rules and are too long to read by eye.

struct Dialect {
  bool is_message_pack = false;
  bool keys_may_repeat = false;
  size_t max_depth = 32;
  size_t max_values = SIZE_MAX;
};

struct Error {
  enum class Cause { cut_short, syntax, repeated_key, too_deep, too_many };

  Cause cause = Cause::syntax;
  Place place;
  std::string detail;  // what is wrong with the syntax
  std::string help;    // may be empty
  size_t depth = 0;    // how many lists and objects were open: the root, its last item, and so on
  std::string key;     // the one whose value was to come next, if any
};

struct Document {
  Value root;  // after an error, as much as was read
  std::optional<Error> error;
};

Document read(std::string_view bytes, const Dialect& dialect);

}  // namespace ruse::json
