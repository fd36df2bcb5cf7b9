// Making typed expressions, and working out those that are constant.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/check/state/body.h"

namespace ruse::check {

using ExpressionNode = decltype(Expression::node);
using Operands = std::vector<const Expression*>;

// Every expression that the checker makes is one of these.
struct ExpressionFacts : Expression {
  bool is_constant = false;
  bool is_truncated = false;  // an int that a division may have robbed of its fraction
  // As a tree: a default value counts each time that it is used.
  uint32_t depth = 1;
  uint32_t size = 1;
};

inline const ExpressionFacts& facts(const Expression* value) { return *static_cast<const ExpressionFacts*>(value); }
inline bool is_constant(const Expression* value) { return facts(value).is_constant; }
inline bool is_wrong(const Expression* value) { return is_unknown(value->type); }
inline const Constant* as_scalar(const Expression* value) { return std::get_if<Constant>(&value->node); }

ExpressionFacts* make(Body& body, const Type* type, Span span, ExpressionNode node);
// Stands for an expression that has been reported.
const Expression* wrong(Body& body, Span span);
const Expression* make_integral(Body& body, const Type* type, Span span, int64_t value);
const Expression* make_real(Body& body, Span span, float value);
const Expression* make_string(Body& body, Span span, std::string_view text);
const Expression* make_member(Body& body, Span span, const Expression* object, uint32_t index);
// The operands have the types that model.h asks for. It is folded if they are constant.
const Expression* make_operation(Body& body, const Type* type, Span span, Operator op, Operands operands);
// A named constant's value, where its name stands.
const Expression* placed_at(Body& body, const Expression* constant, Span span);

// What a key of this type starts as; null for a plain `entity`.
const Expression* starting_value(Body& body, const Type* type, Span span);

// Converts the value, or reports why it cannot be one of these.
const Expression* coerce(Body& body, const Expression* value, const Type* type);
void report_mismatch(Body& body, const Expression* value, const Type* wanted);
void report_maybe_none(Body& body, const Expression* value);

// Null if it has to be left until the program runs.
const Expression* fold(Body& body, const Type* type, Span span, Operator op, const Operands& operands);
const Expression* constant_part(const Expression* constant, uint32_t index);
bool same_constant(const Expression* a, const Expression* b);
// As it could be written. Two constants of one type have the same text only if they are the same.
std::string constant_text(const Checker& checker, const Expression* constant, bool with_full_names);

}  // namespace ruse::check
