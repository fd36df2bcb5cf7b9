// Reads a value that is given outside any script: after `--set`, or in a cell of a spreadsheet.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/model/model.h"

namespace ruse::literal {

// A value that belongs to no world yet. Its type says which member holds it.
struct Literal {
  int64_t integer = 0;  // a bool, an int, a time, or the value of an enum's member
  float real = 0;
  std::string text;
  // The fields of a struct or a vec3; a list's items; a map's keys and values in turn; an optional's value, if any.
  std::vector<Literal> parts;

  friend bool operator==(const Literal&, const Literal&) = default;
};

// What the names in a value mean. Each name is a view of the text that is being read.
class Scope {
 public:
  virtual ~Scope() = default;

  // Null for bytecode, which has no constants.
  virtual const model::Program* script() const = 0;
  // Null if `far` or `ranges.far` is no constant's name.
  virtual const model::Expression* find_constant(std::string_view name) = 0;
  // The constant of that type whose name is nearest to this one; empty if none is close.
  virtual std::string near_constant(std::string_view name, const model::Type& type) const = 0;

  // These hear of each name that the value turns out to use.
  virtual void use_constant(std::string_view /*name*/) {}
  virtual void use_type(std::string_view /*name*/, const model::Type& /*type*/) {}
  virtual void use_member(std::string_view /*name*/, const model::Type& /*type*/, size_t /*index*/) {}
};

// Why a text is no value.
struct Problem {
  std::string message;
  std::string help;  // may be empty
};

// Reads a value as a script would spell it, but the dot and the quotes may be left out, and `spawn` is an entity.
std::optional<Literal> read(std::string_view text, const model::Type& type, Scope& scope, Problem& problem);

// Reads "250ms", "1.5s", "2min" or "8h", as nanoseconds.
std::optional<int64_t> parse_time(std::string_view text);

// The value of `far`, `-far` or `ranges.far`. Nothing if no constant has the name, or, with a problem, if its type is
// wrong.
std::optional<Literal> read_constant(std::string_view text, const model::Type& type, Scope& scope, Problem& problem);
// A constant expression's value, converted as a script would convert it. Nothing if it cannot be.
std::optional<Literal> literal_of(const model::Expression& constant, const model::Type& type,
                                  const model::Program& script);

// `rage` or `imp.rage`, but not `.rage`, `1.5` or `Leap(2)`.
bool is_dotted_name(std::string_view text);

}  // namespace ruse::literal
