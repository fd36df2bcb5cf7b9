#include "compiler/check/values/values.h"

#include <algorithm>

#include "compiler/check/calls/calls.h"
#include "compiler/model/walk.h"

namespace ruse::check {
namespace {

// Copying a long table to each use would take time in proportion to both.
constexpr size_t most_parts_copied = 16;

bool is_constant_form(const Expression& expression) {
  if (std::holds_alternative<Constant>(expression.node) || std::holds_alternative<Empty>(expression.node)) return true;
  return std::holds_alternative<Construct>(expression.node) || as_operation(expression, Operator::convert);
}

// 0 / 2 and 6 / 2 lose nothing.
bool may_lose_fraction(const Operands& operands) {
  const Constant* dividend = as_scalar(operands[0]);
  const Constant* divisor = as_scalar(operands[1]);
  return !dividend || !divisor || (divisor->integer != 0 && dividend->integer % divisor->integer != 0);
}

const Expression* default_struct(Body& body, const Type* type, Span span) {
  Construct fields;
  for (const Parameter& field : facts(type).symbol->parameters)
    fields.arguments.push_back({field.slot, default_value(body, field, span)});
  const Expression* usual = facts(type).starting_value;
  return body.replacements && !is_constant(usual) ? make(body, type, span, std::move(fields)) : usual;
}

}  // namespace

ExpressionFacts* make(Body& body, const Type* type, Span span, ExpressionNode node) {
  constexpr uint32_t largest_size = 1U << 30;
  ExpressionFacts* made = body.keep(ExpressionFacts{{type, span, std::move(node)}});
  made->is_constant = is_constant_form(*made);
  for_each_operand(*made, [&](const Expression& operand) {
    const ExpressionFacts& known = facts(&operand);
    made->is_constant = made->is_constant && known.is_constant;
    made->depth = std::max(made->depth, known.depth + 1);
    made->size = std::min(made->size + known.size, largest_size);
  });
  if (made->is_constant) made->depth = made->size = 1;
  return made;
}

const Expression* wrong(Body& body, Span span) { return make(body, body.types.unknown, span, Empty{}); }

const Expression* make_integral(Body& body, const Type* type, Span span, int64_t value) {
  return make(body, type, span, Constant{.integer = value});
}

const Expression* make_real(Body& body, Span span, float value) {
  return make(body, body.types.real, span, Constant{.real = value});
}

const Expression* make_string(Body& body, Span span, std::string_view text) {
  std::vector<std::string>& strings = body.checker.program.strings;
  const auto [entry, is_new] = body.checker.string_numbers.emplace(text, strings.size());
  if (is_new) strings.emplace_back(text);
  body.module.strings.push_back(static_cast<uint32_t>(entry->second));
  return make_integral(body, body.types.string, span, entry->second);
}

const Expression* make_member(Body& body, Span span, const Expression* object, uint32_t index) {
  if (is_constant(object)) return placed_at(body, constant_part(object, index), span);
  return make(body, object->type->members[index].type, span, ReadMember{object, index});
}

const Expression* make_operation(Body& body, const Type* type, Span span, Operator op, Operands operands) {
  if (is_unknown(type) || std::any_of(operands.begin(), operands.end(), is_wrong)) return wrong(body, span);
  const bool truncates = op == Operator::divide && type == body.types.integer && may_lose_fraction(operands);
  const bool can_fold = !operands.empty() && std::all_of(operands.begin(), operands.end(), is_constant);
  const Expression* folded = can_fold ? fold(body, type, span, op, operands) : nullptr;
  if (folded && !truncates) return folded;
  ExpressionFacts* made = make(body, type, span, folded ? folded->node : Operation{op, std::move(operands)});
  made->is_truncated = truncates;
  return made;
}

const Expression* placed_at(Body& body, const Expression* constant, Span span) {
  const auto* construct = std::get_if<Construct>(&constant->node);
  if (construct && construct->arguments.size() > most_parts_copied) return constant;
  return make(body, constant->type, span, constant->node);
}

const Expression* starting_value(Body& body, const Type* type, Span span) {
  if (is_unknown(type)) return wrong(body, span);
  switch (type->kind) {
    case TypeKind::entity: return nullptr;
    case TypeKind::optional:
    case TypeKind::list:
    case TypeKind::map: return make(body, type, span, Empty{});
    case TypeKind::enumeration: return make_integral(body, type, span, type->members[0].value);
    case TypeKind::structure: return default_struct(body, type, span);
    case TypeKind::vec3: {
      const Expression* zero = make_real(body, span, 0);
      return make(body, type, span, Construct{{{0, zero}, {1, zero}, {2, zero}}});
    }
    default: return make(body, type, span, Constant{});
  }
}

const Expression* constant_part(const Expression* constant, uint32_t index) {
  const Arguments& parts = std::get<Construct>(constant->node).arguments;
  if (parts[index].index == index) return parts[index].value;
  return std::find_if(parts.begin(), parts.end(), [&](const Argument& part) { return part.index == index; })->value;
}

bool same_constant(const Expression* a, const Expression* b) {
  if (a->node.index() != b->node.index()) return false;
  if (const Constant* scalar = as_scalar(a)) {
    return scalar->integer == as_scalar(b)->integer && scalar->real == as_scalar(b)->real;
  }
  if (const auto* present = std::get_if<Operation>(&a->node)) {
    return same_constant(present->operands[0], std::get<Operation>(b->node).operands[0]);
  }
  const auto* construct = std::get_if<Construct>(&a->node);
  if (!construct) return true;
  const size_t count = construct->arguments.size();
  if (count != std::get<Construct>(b->node).arguments.size()) return false;
  for (uint32_t i = 0; i < count; ++i) {
    if (!same_constant(constant_part(a, i), constant_part(b, i))) return false;
  }
  return true;
}

std::string constant_text(const Checker& checker, const Expression* constant, bool with_full_names) {
  const Type& type = *constant->type;
  if (const auto* present = std::get_if<Operation>(&constant->node)) {
    return constant_text(checker, present->operands[0], with_full_names);
  }
  if (const auto* construct = std::get_if<Construct>(&constant->node)) {
    std::string parts;
    for (uint32_t i = 0; i < construct->arguments.size(); ++i) {
      parts += i == 0 ? "" : type.kind == TypeKind::map && i % 2 == 1 ? ": " : ", ";
      parts += constant_text(checker, constant_part(constant, i), with_full_names);
    }
    return type.element ? fmt::format("[{}]", parts)
                        : fmt::format("{}({})", with_full_names ? type.full_name : type.name, parts);
  }
  const Constant* scalar = as_scalar(constant);
  if (!scalar) return type.kind == TypeKind::optional ? "none" : "[]";
  switch (type.kind) {
    case TypeKind::boolean: return scalar->integer != 0 ? "true" : "false";
    case TypeKind::real: return fmt::format("{}", scalar->real);
    case TypeKind::string: return fmt::format("\"{}\"", checker.program.strings[scalar->integer]);
    case TypeKind::time: {
      constexpr int64_t second = 1'000'000'000;
      std::string text = fmt::format("{}{}.{:09}", scalar->integer < 0 ? "-" : "", std::abs(scalar->integer / second),
                                     std::abs(scalar->integer % second));
      text.erase(text.find_last_not_of('0') + 1);
      if (text.back() == '.') text.pop_back();
      return text + "s";
    }
    default:
      for (const Member& member : type.members) {
        if (member.value == scalar->integer) return "." + member.name;
      }
      return std::to_string(scalar->integer);
  }
}

}  // namespace ruse::check
