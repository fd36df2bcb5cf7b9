#include "compiler/check/expressions/expressions.h"

#include <algorithm>

#include "compiler/check/calls/calls.h"
#include "compiler/check/names/lookup.h"
#include "compiler/check/types/resolve.h"
#include "compiler/model/walk.h"

namespace ruse::check {
namespace {

const Expression* check_none(Body& body, Span span, const Type* hint) {
  if (hint) return make(body, body.types.optional(hint), span, Empty{});
  body.error(span, "`none` alone does not say what type this is")
      .with_help("give the type, as in `target: entity? = none`");
  return wrong(body, span);
}

const Expression* check_implicit_member(Body& body, const syntax::ImplicitMemberExpr& written, const Type* hint) {
  const Type* type = without_optional(hint);
  if (is(type, TypeKind::enumeration)) return check_enum_member(body, type, written.name, written.span);
  if (is_unknown(type)) return wrong(body, written.span);
  if (type) {
    body.error(written.span, "this must be {}, but `.{}` names a member of an enum", describe(hint), written.name.text);
    return wrong(body, written.span);
  }
  Diagnostic& error = body.error(written.span, "nothing here says which enum `.{}` belongs to", written.name.text);
  error.with_help("put the enum's name before the dot");
  if (!body.checker.report.shows_errors()) return wrong(body, written.span);
  for (const Symbol& symbol : body.checker.symbols) {
    if (symbol.kind != SymbolKind::type || !is(symbol.type, TypeKind::enumeration)) continue;
    if (!symbol.positions.contains(written.name.text) || find_visible(body, symbol.name.text, Space::type) != &symbol) {
      continue;
    }
    advise(error, written.span, fmt::format("{}.{}", symbol.name.text, written.name.text));
    break;
  }
  return wrong(body, written.span);
}

const Expression* check_list(Body& body, const syntax::ListExpr& written, const Type* hint) {
  const Type* type = without_optional(hint);
  const size_t count = written.items.size();
  if (count == 0) {
    if (is(type, TypeKind::list) || is(type, TypeKind::map)) return make(body, type, written.span, Empty{});
    if (!hint) {
      body.error(written.span, "`[]` alone does not say what the list is for")
          .with_help("give the type, as in `var seen: list<int, 8>`");
    } else if (!is_unknown(hint)) {
      body.error(written.span, "this must be {}, but it is a list", describe(hint));
    }
    return wrong(body, written.span);
  }
  Operands items(count);
  if (is(type, TypeKind::list) || is_unknown(type)) {
    for (size_t i = 0; i < count; ++i)
      items[i] = check_as(body, *written.items[i], is_unknown(type) ? type : type->element);
    if (!is_unknown(type) && count > type->capacity) {
      body.error(written.span, "this list has {} items, and {} holds at most {}", count, describe(type),
                 type->capacity);
      return wrong(body, written.span);
    }
  } else {
    const Type* item = check_alike(body, written.items, items);
    type = within_limits(body, body.types.list(item, static_cast<uint32_t>(count)), written.span);
  }
  if (is_unknown(type)) return wrong(body, written.span);
  Construct list;
  for (uint32_t i = 0; i < count; ++i) list.arguments.push_back({i, coerce(body, items[i], type->element)});
  const bool has_wrong_item = std::any_of(items.begin(), items.end(), is_wrong);
  return has_wrong_item ? wrong(body, written.span) : make(body, type, written.span, std::move(list));
}

const Expression* check_by_kind(Body& body, const syntax::Expr& written, const Type* hint) {
  using enum syntax::ExprKind;
  const Span span = written.span;
  const Types& types = body.types;
  switch (written.kind) {
    case error: break;
    case boolean: return make_integral(body, types.boolean, span, written.to<syntax::BoolExpr>().value ? 1 : 0);
    case integer: return make_integral(body, types.integer, span, written.to<syntax::IntExpr>().value);
    case floating: return make_real(body, span, written.to<syntax::FloatExpr>().value);
    case time: return make_integral(body, types.time, span, written.to<syntax::TimeExpr>().nanoseconds);
    case string:
      warn_of_unfilled_braces(body, span);
      return make_string(body, span, written.to<syntax::StringExpr>().value);
    case format: body.error(span, "`{{...}}` in a string is filled in only by `print` and `expect`"); break;
    case none: return check_none(body, span, hint);
    case self:
      note_effect(body, Effect::needs_agent, span);
      return make_operation(body, types.entity, span, Operator::self, {});
    case name: return check_name(body, written.to<syntax::NameExpr>().name, hint, Access::read);
    case implicit_member: return check_implicit_member(body, written.to<syntax::ImplicitMemberExpr>(), hint);
    case member: return check_member(body, written.to<syntax::MemberExpr>(), Access::read);
    case index: return check_index(body, written.to<syntax::IndexExpr>(), Access::read);
    case call: return check_call(body, written.to<syntax::CallExpr>());
    case list: return check_list(body, written.to<syntax::ListExpr>(), hint);
    case map: return check_map(body, written.to<syntax::MapExpr>(), hint);
    case match: return check_select(body, written.to<syntax::MatchExpr>(), hint);
    case unary: return check_unary(body, written.to<syntax::UnaryExpr>());
    case binary: return check_binary(body, written.to<syntax::BinaryExpr>(), hint);
    case is: return check_is(body, written.to<syntax::IsExpr>());
    case conditional: return check_conditional(body, written.to<syntax::ConditionalExpr>(), hint);
    case step:
      body.error(span, "a step takes time, so it cannot give a starting value")
          .with_help("run it in `activate`, and assign its result there");
      break;
    case spawn: return check_spawn_value(body, written.to<syntax::SpawnExpr>());
  }
  return wrong(body, span);
}

// The innermost part that keeps it from being constant.
const Expression* find_variable_part(const Expression* value) {
  if (std::holds_alternative<Call>(value->node)) return value;
  const Expression* part = nullptr;
  for_each_operand(*value, [&](const Expression& operand) {
    if (!part && !is_constant(&operand)) part = &operand;
  });
  return part ? find_variable_part(part) : value;
}

const Expression* check_hole(Body& body, const syntax::Expr& written) {
  return check_value(body, written, written.as<syntax::NoneExpr>() ? body.types.integer : nullptr);
}

}  // namespace

// Items with a type of their own come first, and lend it to the others.
const Type* check_alike(Body& body, syntax::List<const syntax::Expr*> written, Operands& items) {
  const Type* type = nullptr;
  items.resize(written.size());
  for (const bool borrows : {false, true}) {
    for (size_t i = 0; i < items.size(); ++i) {
      if (needs_hint(*written[i]) != borrows) continue;
      items[i] = check_value(body, *written[i], borrows ? type : nullptr);
      const Type* common = type ? body.types.common(type, items[i]->type) : items[i]->type;
      if (!common) report_mismatch(body, items[i], type);
      type = common ? common : body.types.unknown;
    }
  }
  return type;
}

bool needs_hint(const syntax::Expr& written) {
  if (const auto* match = written.as<syntax::MatchExpr>()) {
    return std::ranges::all_of(match->arms, [](const syntax::ValueArm& arm) { return needs_hint(*arm.value); });
  }
  if (written.as<syntax::MapExpr>()) return true;
  if (const auto* conditional = written.as<syntax::ConditionalExpr>()) {
    return needs_hint(*conditional->then_value) && needs_hint(*conditional->else_value);
  }
  if (const auto* list = written.as<syntax::ListExpr>()) {
    return std::all_of(list->items.begin(), list->items.end(), [](const auto* item) { return needs_hint(*item); });
  }
  return written.as<syntax::NoneExpr>() || written.as<syntax::ImplicitMemberExpr>();
}

const Expression* check_expression(Body& body, const syntax::Expr& written, const Type* hint) {
  const Expression* checked = check_by_kind(body, written, hint);
  body.checker.indexer.note_type(written.span, checked->type);
  body.checker.indexer.note_expectation(written.span, hint);
  return checked;
}

const Expression* check_value(Body& body, const syntax::Expr& written, const Type* hint) {
  const Expression* checked = check_expression(body, written, hint);
  if (checked->type) return checked;
  body.error(written.span, "`{}` gives no value", body.quote(written.span))
      .with_help("call it on a line of its own; a function that gives a value says so, as in `-> int`");
  return wrong(body, written.span);
}

const Expression* check_as(Body& body, const syntax::Expr& written, const Type* type) {
  return coerce(body, check_value(body, written, type), type);
}

const Expression* check_entity(Body& body, const syntax::Expr& written) {
  const Expression* value = check_value(body, written, body.types.entity);
  return without_optional(value->type) == body.types.entity ? value : coerce(body, value, body.types.entity);
}

const Expression* check_period(Body& body, const syntax::Expr& written) {
  const Expression* period = check_as(body, written, body.types.time);
  if (const Constant* constant = as_scalar(period); constant && constant->integer <= 0) {
    body.error(written.span, "a period must be longer than `0s`")
        .with_help("for every tick, use a plain `update`, or a `loop` with a `yield` in it");
  }
  return period;
}

const Expression* require_constant(Body& body, const Expression* value, std::string_view what) {
  if (is_constant(value)) return value;
  const Expression* part = find_variable_part(value);
  if (as_operation(*part, Operator::divide) || as_operation(*part, Operator::modulo)) {
    body.error(part->span, "this divides by zero");
  } else if (as_operation(*part, Operator::item)) {
    body.error(part->span, "this index is out of range");
  } else {
    body.error(part->span, "{} must be known when the program is compiled, and `{}` is not", what,
               body.quote(part->span))
        .with_help("it can be made of literals, other constants, operators and the built-in maths functions");
  }
  return wrong(body, value->span);
}

const Expression* check_constant(Body& body, const syntax::Expr& written, const Type* type, std::string_view what) {
  return require_constant(body, type ? check_as(body, written, type) : check_value(body, written), what);
}

std::optional<int32_t> check_constant_int(Body& body, const syntax::Expr& written, std::string_view what) {
  const Constant* constant = as_scalar(check_constant(body, written, body.types.integer, what));
  return constant ? std::optional(static_cast<int32_t>(constant->integer)) : std::nullopt;
}

const Expression* check_watched(Body& body, const syntax::Expr& written) {
  const Restriction before = std::exchange(body.context.restriction, Restriction::condition);
  const Expression* condition = check_as(body, written, body.types.boolean);
  body.context.restriction = before;
  return condition;
}

Format check_format(Body& body, const syntax::Expr& written) {
  if (const auto* plain = written.as<syntax::StringExpr>()) return {{std::string(plain->value)}, {}};
  const auto* text = written.as<syntax::FormatExpr>();
  if (!text) return {{"", ""}, {check_hole(body, written)}};
  Format format{{""}, {}};
  for (const syntax::FormatPart& part : text->parts) {
    format.pieces.back() += part.text;
    if (!part.hole) continue;
    format.values.push_back(check_hole(body, *part.hole));
    format.pieces.emplace_back();
  }
  return format;
}

bool require_test(Body& body, Span span, std::string_view word) {
  if (body.context.code == CodeKind::test) return true;
  Diagnostic& error = body.error(span, "`{}` can be used only in a test", word);
  if (body.context.code == CodeKind::function) error.with_help("a helper for tests is declared with `test fn`");
  return false;
}

}  // namespace ruse::check
