// Conditions, with what their `let` binds.
#include <algorithm>

#include "compiler/check/expressions/expressions.h"

namespace ruse::check {
namespace {

// Null unless it is that operation, and has no brackets round it.
const syntax::BinaryExpr* as_bare(const syntax::Expr& written, syntax::BinaryOp op) {
  const auto* binary = written.as<syntax::BinaryExpr>();
  return binary && binary->op == op && binary->span.end == binary->right->span.end ? binary : nullptr;
}

}  // namespace

LetParts split_let(const syntax::Expr& written) {
  LetParts parts{&written, {}};
  while (const syntax::BinaryExpr* both = as_bare(*parts.value, syntax::BinaryOp::logical_and)) {
    parts.tests.push_back(both->right);
    parts.value = both->left;
  }
  std::ranges::reverse(parts.tests);
  return parts;
}

Condition bind_condition(Body& body, const Name& name, const Expression* optional, const LetParts& parts) {
  if (!is_wrong(optional) && !is(optional->type, TypeKind::optional)) {
    body.error(optional->span, "`{}` is {}, which is never `none`, so there is nothing to test",
               body.quote(optional->span), describe(optional->type))
        .with_help(fmt::format("use it as it is, or write a plain `let {} = ...`", name.text));
  }
  Condition condition{optional, body.declare_variable(Local::Kind::binding, name, without_optional(optional->type))};
  for (const syntax::Expr* written : parts.tests) {
    const Expression* test = check_as(body, *written, body.types.boolean);
    condition.also = !condition.also ? test
                                     : make_operation(body, body.types.boolean, join(condition.also->span, test->span),
                                                      Operator::logical_and, {condition.also, test});
  }
  return condition;
}

Condition check_condition(Body& body, const syntax::Condition& written) {
  if (!written.value) return {};
  if (!written.binding) return {check_as(body, *written.value, body.types.boolean)};
  if (const syntax::BinaryExpr* either = as_bare(*written.value, syntax::BinaryOp::logical_or)) {
    body.error(either->op_span, "a `let` condition cannot be joined with `or`, since `{}` might have no value",
               written.binding.text)
        .with_help(
            fmt::format("put the `or` in brackets after an `and`: `let {} = ... and (a or b)`", written.binding.text));
    return bind_condition(body, written.binding, wrong(body, written.value->span), {});
  }
  const LetParts parts = split_let(*written.value);
  return bind_condition(body, written.binding, check_value(body, *parts.value), parts);
}

}  // namespace ruse::check
