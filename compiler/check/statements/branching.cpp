// `if` and `for`.
#include "compiler/check/statements/statements.h"
#include "compiler/check/types/resolve.h"

namespace ruse::check {
namespace {

// An `if` whose first condition may need a step to be run before it.
struct Segment {
  Span span;
  const Statement* tried = nullptr;
  If choice;
};

StatementNode close_segment(Body& body, Segment segment) {
  if (!segment.tried) return std::move(segment.choice);
  return Scope{{segment.tried, make_statement(body, segment.span, std::move(segment.choice))}};
}

const Expression* list_members(Body& body, const Type* enumeration, Span span) {
  if (is_unknown(enumeration)) return wrong(body, span);
  Construct list;
  for (const Member& member : enumeration->members) {
    const auto index = static_cast<uint32_t>(list.arguments.size());
    list.arguments.push_back({index, make_integral(body, enumeration, span, member.value)});
  }
  const auto count = static_cast<uint32_t>(list.arguments.size());
  const Type* type = within_limits(body, body.types.list(enumeration, count), span);
  return is_unknown(type) ? wrong(body, span) : make(body, type, span, std::move(list));
}

}  // namespace

StatementNode check_if(Body& body, const syntax::IfStmt& written) {
  std::vector<Segment> segments;
  for (const syntax::IfArm& arm : written.arms) {
    const ScopeGuard scope(body, arm.span);
    const Name& binding = arm.condition.binding;
    const LetParts parts = binding ? split_let(*arm.condition.value) : LetParts{arm.condition.value};
    const bool tried = is_awaited(body, *parts.value) && !parts.value->as<syntax::SpawnExpr>();
    if (tried || segments.empty()) segments.push_back({join(arm.span, written.span)});
    Condition condition;
    if (tried) {
      const Awaited awaited = check_awaited(body, *parts.value, !binding);
      segments.back().tried = awaited.statement;
      condition = binding ? bind_condition(body, binding, awaited.value, parts) : Condition{awaited.value};
    } else {
      condition = check_condition(body, arm.condition);
    }
    segments.back().choice.arms.push_back({condition, check_block(body, *arm.body)});
  }
  if (segments.empty()) return Scope{};
  if (written.else_body) segments.back().choice.otherwise = check_block(body, *written.else_body);
  if (segments.size() > syntax::max_depth) {
    body.error(first_word(body, written.span), "each `else if try` nests in the one before, and the limit is {} levels",
               syntax::max_depth);
    return Scope{};
  }
  for (; segments.size() > 1; segments.pop_back()) {
    const Span span = segments.back().span;
    segments[segments.size() - 2].choice.otherwise = {
        make_statement(body, span, close_segment(body, std::move(segments.back())))};
  }
  return close_segment(body, std::move(segments.front()));
}

StatementNode check_for_range(Body& body, const syntax::ForRangeStmt& written) {
  const Expression* from = check_as(body, *written.from, body.types.integer);
  const Expression* to = check_as(body, *written.to, body.types.integer);
  const ScopeGuard scope(body, written.body->span);
  const Variable* counter = body.declare_variable(Local::Kind::binding, written.variable, body.types.integer);
  ForRange loop{counter, from, to};
  const bool is_counted = as_scalar(from) && as_scalar(to);
  const auto turns = is_counted ? std::optional(as_scalar(to)->integer - as_scalar(from)->integer) : std::nullopt;
  loop.block = check_counted_loop(body, *written.body, join(from->span, to->span),
                                  is_wrong(from) || is_wrong(to) ? 1 : turns, loop.offers);
  return loop;
}

StatementNode check_for_each(Body& body, const syntax::ForEachStmt& written) {
  const Type* enumeration = named_enum(body, *written.container);
  const Expression* container =
      enumeration ? list_members(body, enumeration, written.container->span) : check_value(body, *written.container);
  const Type* type = container->type;
  const Type* first = body.types.unknown;
  const Type* second = body.types.unknown;
  if (is(type, TypeKind::map)) {
    first = type->key;
    second = type->element;
  } else if (is(type, TypeKind::list) && written.second) {
    body.error(written.second.span, "a list gives one item at a time")
        .with_help(fmt::format("to count as you go, write `for {} in 0..{}.count`", written.first.text,
                               body.quote(container->span)));
  } else if (is(type, TypeKind::list)) {
    first = type->element;
  } else if (is(type, TypeKind::optional)) {
    report_maybe_none(body, container);
  } else if (!is_unknown(type)) {
    Diagnostic& error = body.error(
        container->span, "`for` goes through a list, a map, an enum or a range, but this is {}", describe(type));
    if (type == body.types.integer) advise(error, container->span, "0.." + body.text(container->span));
  }
  const ScopeGuard scope(body, written.body->span);
  ForEach loop{body.declare_variable(Local::Kind::binding, written.first, first), nullptr, container, {}};
  if (written.second) loop.value = body.declare_variable(Local::Kind::binding, written.second, second);
  const auto* items = is_constant(container) ? std::get_if<Construct>(&container->node) : nullptr;
  const int64_t turns = items ? std::ssize(items->arguments) / (type->key ? 2 : 1) : type->capacity;
  loop.block = check_counted_loop(body, *written.body, container->span, turns, loop.offers);
  return loop;
}

}  // namespace ruse::check
