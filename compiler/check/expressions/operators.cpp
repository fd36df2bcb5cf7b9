#include <algorithm>

#include "compiler/check/expressions/expressions.h"
#include "compiler/check/types/resolve.h"

namespace ruse::check {
namespace {

Operator operator_of(syntax::BinaryOp op) {
  switch (op) {
    case syntax::BinaryOp::logical_or: return Operator::logical_or;
    case syntax::BinaryOp::logical_and: return Operator::logical_and;
    case syntax::BinaryOp::equal: return Operator::equal;
    case syntax::BinaryOp::not_equal: return Operator::not_equal;
    case syntax::BinaryOp::less: return Operator::less;
    case syntax::BinaryOp::less_equal: return Operator::less_equal;
    case syntax::BinaryOp::greater: return Operator::greater;
    case syntax::BinaryOp::greater_equal: return Operator::greater_equal;
    case syntax::BinaryOp::in: return Operator::contains;
    case syntax::BinaryOp::coalesce: return Operator::fallback;
    case syntax::BinaryOp::add: return Operator::add;
    case syntax::BinaryOp::subtract: return Operator::subtract;
    case syntax::BinaryOp::multiply: return Operator::multiply;
    case syntax::BinaryOp::divide: return Operator::divide;
    case syntax::BinaryOp::modulo: return Operator::modulo;
  }
  return {};
}

std::optional<ArithmeticTypes> find_arithmetic(Types& types, Operator op, const Type* left, const Type* right) {
  if (is_number(left) && is_number(right)) {
    const Type* type = types.common(left, right);
    return ArithmeticTypes{type, type, type};
  }
  const auto scales = [&](const Type* type) { return type == types.time || type == types.vec3; };
  const auto factor = [&](const Type* scaled, const Type* number) {
    return scaled == types.vec3 ? types.real : number;
  };
  if (op == Operator::add || op == Operator::subtract) {
    if (left == right && scales(left)) return ArithmeticTypes{left, left, left};
  } else if (op != Operator::modulo && scales(left) && is_number(right)) {
    return ArithmeticTypes{left, factor(left, right), left};
  } else if (op == Operator::multiply && is_number(left) && scales(right)) {
    return ArithmeticTypes{factor(right, left), right, right};
  }
  return std::nullopt;
}

std::string_view arithmetic_advice(const Types& types, Operator op, const Type* left, const Type* right) {
  if (left == types.string || right == types.string) {
    return "strings are never built while the game runs; to print several things, write `print(\"hp {hp}\")`";
  }
  if (left == types.time && right == types.time) return "`seconds(t)` turns a time into a float";
  if (left == types.vec3 && right == types.vec3 && op == Operator::multiply) return "the dot product is `dot(a, b)`";
  if (is(left, TypeKind::list) && op == Operator::add) return "to add an item, write `xs.add(x)`";
  if (is(left, TypeKind::enumeration) || is(right, TypeKind::enumeration)) return "`int(x)` gives a member's value";
  return {};
}

// Blames the side that is likelier to be the slip.
void report_unlike(Body& body, const Expression* left, const Expression* right) {
  const bool blames_left = is_number(left->type) && without_optional(right->type) == body.types.time;
  report_mismatch(body, blames_left ? left : right, (blames_left ? right : left)->type);
}

const Expression* check_arithmetic(Body& body, const syntax::BinaryExpr& written, Operator op) {
  const Expression* left = check_value(body, *written.left);
  const Expression* right = check_value(body, *written.right);
  const auto types = arithmetic_types(body, op, syntax::spelling(written.op), written.op_span, left, right);
  if (!types) return wrong(body, written.span);
  return make_operation(body, types->result, written.span, op,
                        {coerce(body, left, types->left), coerce(body, right, types->right)});
}

const Expression* check_comparison(Body& body, const syntax::BinaryExpr& written, Operator op) {
  const auto [left, right] = check_pair(body, *written.left, *written.right, nullptr);
  const bool is_equality = op == Operator::equal || op == Operator::not_equal;
  const Type* type = is_equality ? body.types.common(left->type, right->type)
                                 : ordered_type(body, {left, right}, syntax::spelling(written.op));
  if (!type) {
    report_unlike(body, left, right);
    return wrong(body, written.span);
  }
  return make_operation(body, body.types.boolean, written.span, op,
                        {coerce(body, left, type), coerce(body, right, type)});
}

const Expression* check_contains(Body& body, const syntax::BinaryExpr& written) {
  const Expression* item = nullptr;
  const Expression* container = nullptr;
  const auto* literal = written.right->as<syntax::ListExpr>();
  if (literal && needs_hint(*literal)) {
    item = check_value(body, *written.left);
    const auto count = static_cast<uint32_t>(std::max<size_t>(literal->items.size(), 1));
    container = check_value(body, *literal, body.types.list(item->type, count));
  } else {
    container = check_value(body, *written.right);
    const Type* held = is(container->type, TypeKind::map)    ? container->type->key
                       : is(container->type, TypeKind::list) ? container->type->element
                                                             : body.types.unknown;
    item = check_value(body, *written.left, held);
  }
  const Type* type = container->type;
  if (is(type, TypeKind::map)) {
    item = coerce(body, item, type->key);
  } else if (is(type, TypeKind::list)) {
    const Type* common = body.types.common(item->type, type->element);
    item = coerce(body, item, common ? common : type->element);
    container = coerce(body, container, body.types.list(item->type, type->capacity));
  } else if (!is_unknown(type)) {
    body.error(container->span, "`in` looks in a list or a map, but this is {}", describe(type));
    return wrong(body, written.span);
  }
  return make_operation(body, body.types.boolean, written.span, Operator::contains, {item, container});
}

const Expression* check_fallback(Body& body, const syntax::BinaryExpr& written, const Type* hint) {
  const auto [value, fallback] = check_pair(body, *written.left, *written.right, hint);
  if (is_wrong(value) || is_wrong(fallback)) return wrong(body, written.span);
  if (!is(value->type, TypeKind::optional)) {
    body.error(value->span, "`{}` is {}, which is never `none`, so it needs no `??`", body.quote(value->span),
               describe(value->type))
        .with_help("remove the `??` and what follows it")
        .with_fix({written.span.file, written.left->span.end, written.right->span.end}, "");
    return wrong(body, written.span);
  }
  const Type* type = body.types.common(value->type->element, fallback->type);
  if (!type) {
    report_mismatch(body, fallback, value->type->element);
    return wrong(body, written.span);
  }
  return make_operation(body, type, written.span, Operator::fallback,
                        {coerce(body, value, body.types.optional(type)), coerce(body, fallback, type)});
}

const Expression* check_logical(Body& body, const syntax::BinaryExpr& written, Operator op) {
  const Type* boolean = body.types.boolean;
  const Expression* left = check_value(body, *written.left, boolean);
  const Expression* right = check_value(body, *written.right, needs_hint(*written.right) ? left->type : boolean);
  const bool is_default = op == Operator::logical_or && is(left->type, TypeKind::optional) && right->type != boolean &&
                          !is_wrong(right) && converts(right->type, left->type->element);
  if (is_default) {
    advise(body.error(written.op_span, "`or` joins conditions; a fallback for `none` is `??`"), written.op_span, "??");
    return wrong(body, written.span);
  }
  left = coerce(body, left, boolean);
  return make_operation(body, boolean, written.span, op, {left, is_wrong(left) ? left : coerce(body, right, boolean)});
}

}  // namespace

std::pair<const Expression*, const Expression*> check_pair(Body& body, const syntax::Expr& first,
                                                           const syntax::Expr& second, const Type* hint) {
  const bool second_leads = needs_hint(first) && !needs_hint(second);
  const syntax::Expr& follower = second_leads ? first : second;
  const Expression* leading = check_value(body, second_leads ? second : first, hint);
  const Type* lent = leading->type;
  if (const auto* list = follower.as<syntax::ListExpr>(); list && is(without_optional(lent), TypeKind::list)) {
    const Type* like = without_optional(lent);
    const auto capacity = std::max(like->capacity, static_cast<uint32_t>(list->items.size()));
    lent = needs_hint(follower) ? body.types.list(like->element, capacity) : nullptr;
  }
  const Expression* following = check_value(body, follower, lent);
  return second_leads ? std::pair(following, leading) : std::pair(leading, following);
}

std::optional<ArithmeticTypes> arithmetic_types(Body& body, Operator op, std::string_view sign, Span span,
                                                const Expression* left, const Expression* right) {
  if (is_wrong(left) || is_wrong(right)) return std::nullopt;
  Types& types = body.types;
  if (const auto found = find_arithmetic(types, op, left->type, right->type)) return found;
  const bool is_sum = op == Operator::add || op == Operator::subtract;
  if (find_arithmetic(types, op, without_optional(left->type), without_optional(right->type))) {
    report_maybe_none(body, is(left->type, TypeKind::optional) ? left : right);
  } else if (is_sum && ((left->type == types.time && is_number(right->type)) ||
                        (right->type == types.time && is_number(left->type)))) {
    report_unlike(body, left, right);
  } else {
    body.error(span, "`{}` cannot join {} and {}", sign, describe(left->type), describe(right->type))
        .with_help(std::string(arithmetic_advice(types, op, left->type, right->type)));
  }
  return std::nullopt;
}

const Type* ordered_type(Body& body, const Operands& operands, std::string_view user) {
  const auto is_ordered = [&](const Type* type) { return is_number(type) || type == body.types.time; };
  if (std::any_of(operands.begin(), operands.end(), is_wrong)) return body.types.unknown;
  const Type* type = operands.front()->type;
  for (const Expression* operand : operands) {
    if (is_ordered(operand->type)) {
      type = body.types.common(type, operand->type);
      if (type) continue;
      report_unlike(body, operands.front(), operand);
    } else if (is_ordered(without_optional(operand->type))) {
      report_maybe_none(body, operand);
    } else {
      Diagnostic& error =
          body.error(operand->span, "`{}` works on numbers and times, but this is {}", user, describe(operand->type));
      if (is(operand->type, TypeKind::enumeration)) error.with_help("`int(x)` gives a member's value");
      if (operand->type == body.types.vec3) error.with_help("`length(v)` gives a vector's length");
    }
    return body.types.unknown;
  }
  return type;
}

const Expression* check_unary(Body& body, const syntax::UnaryExpr& written) {
  if (written.op == syntax::UnaryOp::logical_not) {
    const Expression* operand = check_value(body, *written.operand, body.types.boolean);
    if (is(operand->type, TypeKind::optional) && operand->type->element != body.types.boolean) {
      advise(body.error(written.span, "`not` needs a `bool`, but this is {}", describe(operand->type)), written.span,
             body.text(written.operand->span) + " == none");
      return wrong(body, written.span);
    }
    return make_operation(body, body.types.boolean, written.span, Operator::logical_not,
                          {coerce(body, operand, body.types.boolean)});
  }
  const Expression* operand = check_value(body, *written.operand);
  const Type* type = operand->type == body.types.vec3 ? operand->type : ordered_type(body, {operand}, "-");
  return make_operation(body, type, written.span, Operator::negate, {operand});
}

const Expression* check_binary(Body& body, const syntax::BinaryExpr& written, const Type* hint) {
  const Operator op = operator_of(written.op);
  if (op == Operator::logical_and || op == Operator::logical_or) return check_logical(body, written, op);
  if (op == Operator::contains) return check_contains(body, written);
  if (op == Operator::fallback) return check_fallback(body, written, hint);
  return op <= Operator::modulo ? check_arithmetic(body, written, op) : check_comparison(body, written, op);
}

const Expression* check_conditional(Body& body, const syntax::ConditionalExpr& written, const Type* hint) {
  const Expression* condition = check_as(body, *written.condition, body.types.boolean);
  const auto [first, second] =
      hint ? std::pair{check_value(body, *written.then_value, hint), check_value(body, *written.else_value, hint)}
           : check_pair(body, *written.then_value, *written.else_value, nullptr);
  const Type* type = body.types.common(first->type, second->type);
  if (!type && hint) type = hint;
  if (!type) {
    report_unlike(body, first, second);
    return wrong(body, written.span);
  }
  return make_operation(body, type, written.span, Operator::conditional,
                        {condition, coerce(body, first, type), coerce(body, second, type)});
}

}  // namespace ruse::check
