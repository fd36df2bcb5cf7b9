// Values that take time: the result of a step, and the agent that a script spawns.
#include "compiler/check/statements/statements.h"

namespace ruse::check {
namespace {

const syntax::Expr& without_not(const syntax::Expr& written) {
  const auto* negation = written.as<syntax::UnaryExpr>();
  const bool is_negated = negation && negation->op == syntax::UnaryOp::logical_not;
  return is_negated && negation->operand->as<syntax::StepExpr>() ? *negation->operand : written;
}

Awaited awaiting(Body& body, Span span, Variable* variable, StatementNode node) {
  return {make_statement(body, span, std::move(node)), variable,
          make(body, variable->type, span, ReadVariable{variable})};
}

Awaited check_spawn_request(Body& body, const syntax::SpawnExpr& written) {
  require_waiting_code(body, first_word(body, written.span), "spawn");
  Variable* added = body.keep(Variable{"", body.types.entity, written.span});
  return awaiting(body, written.span, added,
                  RequestSpawn{check_spawn(body, written), body.types.optional(body.types.entity), added});
}

// These limits count as success, though the action has not got to its `return`.
void refuse_early_success(Body& body, const syntax::Step& written) {
  for (const syntax::Limit& limit : written.limits) {
    const bool is_time = limit.kind == syntax::LimitKind::for_time;
    if (!is_time && limit.kind != syntax::LimitKind::until) continue;
    body.error(limit.span, "`{}` would end the step with success, but before it has a result",
               is_time ? "for" : "until")
        .with_help(fmt::format("write `{}`, which makes it fail", is_time ? "within" : "while not"));
  }
}

void report_no_result(Body& body, const syntax::Step& written, const Instance* instance) {
  const bool is_action = instance && instance->behaviour->kind <= Behaviour::Kind::extern_action;
  body.error(written.head, "{} gives no result",
             instance ? fmt::format("`{}`", instance->symbol->name.text) : "a block")
      .with_help(is_action ? "to learn whether it succeeds, write `try`; for a value, declare it with `-> type`"
                           : "to learn whether it succeeds, write `try`; only an action can give a value");
}

Awaited check_step_value(Body& body, const syntax::StepExpr& written, bool as_test) {
  require_waiting_code(body, first_word(body, written.span), written.is_try ? "try" : "do");
  const auto [step, instance, result] = check_step(body, *written.step);
  const bool is_sound = instance || written.step->block;
  Variable* variable = body.keep(Variable{"", is_sound ? body.types.boolean : body.types.unknown, written.span});
  if (written.is_try && (as_test || !result)) return awaiting(body, written.span, variable, Run{step, true, variable});
  if (result) {
    refuse_early_success(body, *written.step);
  } else if (is_sound) {
    report_no_result(body, *written.step, instance);
  }
  variable->type = !result ? body.types.unknown : written.is_try ? body.types.optional(result) : result;
  return awaiting(body, written.span, variable, Run{.step = step, .tries = written.is_try, .value = variable});
}

}  // namespace

bool is_awaited(const Body& body, const syntax::Expr& written) {
  return without_not(written).as<syntax::StepExpr>() ||
         (written.as<syntax::SpawnExpr>() && body.context.code != CodeKind::test);
}

Awaited check_awaited(Body& body, const syntax::Expr& written, bool as_test) {
  if (const auto* spawn = written.as<syntax::SpawnExpr>()) return check_spawn_request(body, *spawn);
  const syntax::Expr& step = without_not(written);
  const bool is_negated = &step != &written;
  Awaited awaited = check_step_value(body, step.to<syntax::StepExpr>(), as_test || is_negated);
  if (is_negated)
    awaited.value = make_operation(body, body.types.boolean, written.span, Operator::logical_not, {awaited.value});
  body.checker.indexer.note_type(written.span, awaited.value->type);
  return awaited;
}

}  // namespace ruse::check
