// The generic components, which Ruse can say in its own words.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/relink/writing/declarations.h"

namespace ruse::relink {

// From loosest to tightest.
enum class Binding : uint8_t { either, both, negation, comparison, atom };

struct Expression {
  std::string text;
  Binding binding = Binding::atom;
  std::string opposite;  // optional: a neater way to say `not` this

  std::string within(Binding context) const { return binding < context ? "(" + text + ")" : text; }
  Expression negated() const;
};

struct Action {
  enum class Kind : uint8_t { assignment, wait, step };

  Kind kind;
  std::string text;  // empty if it was dropped
};

Action translate_action(const Component& component, Declarations& declarations, Remarks& remarks);

// Whether the condition is about the state that it is tested in: its time, its actions or its layer.
bool is_about_state(const Component& component);
// Any other condition, before `isReverseSuccess_`.
Expression translate_condition(const Component& component, Declarations& declarations, Remarks& remarks);

// Call it once a generic component has been translated.
void drop_unread_fields(const Fields& component, Remarks& remarks);

// A field that counts seconds, as a time.
std::string duration(const Fields& fields, std::string_view key, Report& report, Remarks& remarks);

}  // namespace ruse::relink
