// `if`, `match` and `for`.
#include <map>

#include "compiler/check/statements/statements.h"
#include "compiler/warnings/names.h"

namespace ruse::check {
namespace {

// An `if` whose first condition may need a step to be run before it.
struct Segment {
  Span span;
  const Statement* tried = nullptr;
  If choice;
};

const syntax::TryExpr* as_tried(const syntax::Condition& condition) {
  if (condition.binding) return nullptr;
  const auto* negation = condition.value->as<syntax::UnaryExpr>();
  const bool is_negated = negation && negation->op == syntax::UnaryOp::logical_not;
  return (is_negated ? negation->operand : condition.value)->as<syntax::TryExpr>();
}

StatementNode close_segment(Body& body, Segment segment) {
  if (!segment.tried) return std::move(segment.choice);
  return Scope{{segment.tried, make_statement(body, segment.span, std::move(segment.choice))}};
}

const Type* check_subject(Body& body, const Expression* subject) {
  const Type* type = subject->type;
  const auto can_match = [](const Type* kind) {
    return is(kind, TypeKind::enumeration) || is(kind, TypeKind::integer);
  };
  if (can_match(type) || is_unknown(type)) return type;
  if (can_match(without_optional(type))) {
    report_maybe_none(body, subject);
  } else {
    body.error(subject->span, "`match` works on enums and ints, but this is {}", describe(type))
        .with_help("use `if` and `else if`");
  }
  return body.types.unknown;
}

void warn_of_repeat(Body& body, Span span, Span earlier) {
  body.checker.report
      .warning(span, warnings::never_taken, "this arm is never taken here, since an earlier one matches first")
      .with_note(earlier, "this is the earlier one");
}

void require_all_members(Body& body, const Expression* subject, const std::map<int32_t, Span>& matched) {
  std::vector<std::string_view> missing;
  for (const Member& member : subject->type->members) {
    if (!matched.contains(member.value)) missing.push_back(member.name);
  }
  if (missing.empty()) return;
  body.error(subject->span, "this `match` does not say what to do for {}", listed(missing, "or"))
      .with_help(fmt::format("add an arm such as `.{}: ...`, or `_: {{}}` for all the rest", missing[0]));
}

}  // namespace

Run check_tried(Body& body, const syntax::TryExpr& written) {
  require_waiting_code(body, first_word(body, written.span), "try");
  return {check_step(body, *written.step).step, true, body.keep(Variable{"", body.types.boolean, written.span})};
}

StatementNode check_if(Body& body, const syntax::IfStmt& written) {
  std::vector<Segment> segments;
  for (const syntax::IfArm& arm : written.arms) {
    const Nested scope(body, arm.span);
    const syntax::TryExpr* tried = as_tried(arm.condition);
    if (tried || segments.empty()) segments.push_back({join(arm.span, written.span)});
    Condition condition;
    if (tried) {
      const Run run = check_tried(body, *tried);
      segments.back().tried = make_statement(body, tried->span, run);
      condition.test = make(body, body.types.boolean, tried->span, ReadVariable{run.result});
      if (tried != arm.condition.value) {
        condition.test = make_operation(body, body.types.boolean, arm.condition.value->span, Operator::logical_not,
                                        {condition.test});
      }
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

StatementNode check_match(Body& body, const syntax::MatchStmt& written) {
  Match match{check_value(body, *written.subject), {}, {}};
  const Type* type = check_subject(body, match.subject);
  std::map<int32_t, Span> matched;
  std::optional<Span> rest;
  bool is_sound = true;
  for (const syntax::MatchArm& written_arm : written.arms) {
    Match::Arm arm;
    if (rest) warn_of_repeat(body, written_arm.span, *rest);
    for (const syntax::Expr* pattern : written_arm.patterns) {
      const Constant* value = as_scalar(check_constant(body, *pattern, type, "what an arm matches"));
      is_sound = is_sound && value;
      if (!value || rest) continue;
      const auto [earlier, is_new] = matched.emplace(static_cast<int32_t>(value->integer), pattern->span);
      is_new ? arm.values.push_back(earlier->first) : warn_of_repeat(body, pattern->span, earlier->second);
    }
    arm.block = check_block(body, *written_arm.body);
    if (!arm.values.empty()) {
      match.arms.push_back(std::move(arm));
    } else if (written_arm.patterns.empty() && !rest) {
      rest = written_arm.span;
      match.otherwise = std::move(arm.block);
    }
  }
  if (rest || is(type, TypeKind::integer)) return match;
  if (is_sound && !is_unknown(type)) require_all_members(body, match.subject, matched);
  // The last arm takes all that is left, so that no path leads past the arms.
  if (match.arms.empty()) return Return{};
  match.otherwise = std::move(match.arms.back().block);
  match.arms.pop_back();
  return match;
}

StatementNode check_for_range(Body& body, const syntax::ForRangeStmt& written) {
  const Expression* from = check_as(body, *written.from, body.types.integer);
  const Expression* to = check_as(body, *written.to, body.types.integer);
  const Nested scope(body, written.body->span);
  const Variable* counter = body.declare_variable(Local::Kind::binding, written.variable, body.types.integer);
  return ForRange{counter, from, to, check_loop_block(body, *written.body)};
}

StatementNode check_for_each(Body& body, const syntax::ForEachStmt& written) {
  const Expression* container = check_value(body, *written.container);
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
    Diagnostic& error =
        body.error(container->span, "`for` goes through a list, a map or a range, but this is {}", describe(type));
    if (type == body.types.integer) advise(error, container->span, "0.." + body.text(container->span));
  }
  const Nested scope(body, written.body->span);
  ForEach loop{body.declare_variable(Local::Kind::binding, written.first, first), nullptr, container, {}};
  if (written.second) loop.value = body.declare_variable(Local::Kind::binding, written.second, second);
  loop.block = check_loop_block(body, *written.body);
  return loop;
}

}  // namespace ruse::check
