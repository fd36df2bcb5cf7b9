// Values as the command line gives them: spelled out, or named by one of the script's constants.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/model/model.h"
#include "ruse.h"

namespace ruse::tools {

// A value that belongs to no world yet. Its type says which member holds it.
struct Literal {
  int64_t integer = 0;  // a bool, an int, a time, or the value of an enum's member
  float real = 0;
  std::string text;
  // The fields of a struct or a vec3; a list's items; a map's keys and values in turn; an optional's value, if any.
  std::vector<Literal> parts;

  friend bool operator==(const Literal&, const Literal&) = default;
};

// Reads "250ms", "1.5s" or "2min".
std::optional<ruse_time> parse_time(std::string_view text);

// The rest take the checked script, or null for bytecode, which has no constants. They throw a Failure.

// Reads a value as a script would spell it, but the dot and the quotes may be left out, and `spawn` is an entity.
Literal parse_literal(std::string_view text, const model::Type& type, const model::Program* script);
// The value of `far`, `-far` or `ranges.far`. Nothing if no constant has the name; it throws if the type is wrong.
std::optional<Literal> find_constant(std::string_view text, const model::Type& type, const model::Program* script);
// A time, spelled out or named.
std::optional<ruse_time> find_time(std::string_view text, const model::Program* script);
// A constant expression's value, converted as a script would convert it. Nothing if it cannot be.
std::optional<Literal> literal_of(const model::Expression& constant, const model::Type& type,
                                  const model::Program& script);

}  // namespace ruse::tools
