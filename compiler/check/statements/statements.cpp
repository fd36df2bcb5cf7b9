#include "compiler/check/statements/statements.h"

#include "compiler/check/types/resolve.h"

namespace ruse::check {
namespace {

Operator operator_of(syntax::AssignOp op) {
  switch (op) {
    case syntax::AssignOp::subtract: return Operator::subtract;
    case syntax::AssignOp::multiply: return Operator::multiply;
    case syntax::AssignOp::divide: return Operator::divide;
    default: return Operator::add;
  }
}

const Expression* fit_operand(Body& body, const syntax::AssignStmt& written, const Expression* place,
                              const Expression* value) {
  const auto types =
      arithmetic_types(body, operator_of(written.op), syntax::spelling(written.op), written.op_span, place, value);
  if (!types) return value;
  return coerce(body, value, types->result == place->type ? types->right : place->type);
}

// Gives `use(value)`, after the statement that waits for the value if there must be one.
template <class Use>
StatementNode with_value(Body& body, Span span, const syntax::Expr& written, const Type* hint, const Use& use) {
  if (!is_awaited(body, written)) return use(check_value(body, written, hint));
  const Awaited awaited = check_awaited(body, written, hint == body.types.boolean);
  return Scope{{awaited.statement, make_statement(body, span, use(awaited.value))}};
}

StatementNode check_assignment(Body& body, const syntax::AssignStmt& written) {
  // A variable that is only ever assigned is still unused.
  const auto* name = written.target->as<syntax::NameExpr>();
  Local* local = name ? body.find_local(name->name.text) : nullptr;
  body.assigned_name = written.target->span;
  const bool was_used = local && local->is_used;
  const Expression* place = check_place(body, *written.target);
  if (local) local->is_used = was_used;
  return with_value(body, written.span, *written.value, place->type, [&](const Expression* value) {
    if (written.op == syntax::AssignOp::set) return Assign{place, coerce(body, value, place->type)};
    return Assign{place, fit_operand(body, written, place, value), true, operator_of(written.op)};
  });
}

StatementNode check_evaluation(Body& body, const syntax::Expr& written) {
  if (is_awaited(body, written)) return check_awaited(body, written).statement->node;
  if (!is_print(body, written)) return Evaluate{check_expression(body, written)};
  const WrittenArguments arguments = written.to<syntax::CallExpr>().arguments;
  if (arguments.empty()) return Print{{{""}, {}}};
  if (arguments.size() > 1) {
    body.error(arguments[1].value->span, "`print` takes one text")
        .with_help("put values in it, as in `print(\"hp {hp}\")`");
    check_stray_arguments(body, arguments.subspan(1));
  }
  return Print{check_format(body, *arguments[0].value)};
}

StatementNode check_return(Body& body, const syntax::ReturnStmt& written) {
  const Function* function = body.instance ? body.instance->function : nullptr;
  const Type* result = function ? function->result : body.context.result;
  if (result && written.value) {
    return with_value(body, written.span, *written.value, result,
                      [&](const Expression* value) { return Return{coerce(body, value, result)}; });
  }
  if (result && !is_unknown(result)) body.error(written.span, "this `return` needs a value: {}", describe(result));
  if (!written.value) return Return{};
  const Expression* value =
      is_awaited(body, *written.value)
          ? check_awaited(body, *written.value).value
          : check_value(body, *written.value, needs_hint(*written.value) ? body.types.unknown : nullptr);
  const bool in_action =
      body.instance && body.instance->behaviour && body.instance->behaviour->kind <= Behaviour::Kind::extern_action;
  if (in_action && body.owner->type) {
    body.error(written.value->span, "a `return` here ends only the block that it is in, so it takes no value")
        .with_help("keep the value in a `var`, and return that after the block");
    return Return{};
  }
  Diagnostic& error = body.error(written.value->span, "{} gives no value, so `return` takes none",
                                 function ? fmt::format("`{}`", body.owner->name.text) : "this code");
  if (function && !is_wrong(value)) {
    error.with_help(fmt::format("to give one, write `-> {}` after the parameters", value->type->name));
  } else if (in_action && !is_wrong(value) && value->type != body.types.boolean) {
    error.with_help(fmt::format("to give one, write `action {} -> {}`", body.owner->name.text, value->type->name));
  } else if (body.context.code == CodeKind::steps) {
    error.with_help("a behaviour reports how it went with `succeed` or `fail`");
  }
  return Return{};
}

StatementNode node_of(syntax::Word word) {
  switch (word) {
    case syntax::Word::break_loop: return Jump::break_loop;
    case syntax::Word::continue_loop: return Jump::continue_loop;
    case syntax::Word::yield: break;
    case syntax::Word::succeed: return Jump::succeed;
    case syntax::Word::fail: return Jump::fail;
    case syntax::Word::consume: return Jump::consume;
    case syntax::Word::replan: return Jump::replan;
    case syntax::Word::stop: return Jump::stop;
  }
  return Yield{};
}

Block check_open_loop(Body& body, const syntax::Block& written, Span loop) {
  const OptionLoop* none = nullptr;
  return check_counted_loop(body, written, first_word(body, loop), std::nullopt, none);
}

StatementNode check_while(Body& body, const syntax::WhileStmt& written) {
  const ScopeGuard scope(body, written.span);
  const Condition condition = check_condition(body, written.condition);
  return While{condition, check_open_loop(body, *written.body, written.span)};
}

const Expression* check_destroyed(Body& body, const syntax::DestroyStmt& written) {
  if (body.context.code != CodeKind::test) {
    note_effect(body, Effect::commands, written.span);
    note_effect(body, Effect::needs_agent, written.span);
  }
  return check_entity(body, *written.target);
}

std::optional<StatementNode> check_local(Body& body, const syntax::VariableStmt& written, Block& block) {
  if (!written.value || !is_awaited(body, *written.value) || written.mutability == syntax::Mutability::constant) {
    const auto [local, value] = check_variable(body, written, false);
    body.declare(local);
    return local.variable ? std::optional<StatementNode>(Declare{local.variable, value}) : std::nullopt;
  }
  const Type* type = written.type ? resolve_type(body, *written.type) : nullptr;
  const Awaited awaited = check_awaited(body, *written.value, type == body.types.boolean);
  const Expression* value = type ? coerce(body, awaited.value, type) : awaited.value;
  // Unless it must be converted, the step's own variable takes the name.
  const bool is_direct = std::holds_alternative<ReadVariable>(value->node);
  Variable* variable = is_direct ? awaited.variable : body.keep(Variable{});
  *variable = {std::string(written.name.text), value->type, written.name.span};
  body.declare({.kind = written.mutability == syntax::Mutability::var ? Local::Kind::var : Local::Kind::let,
                .name = written.name,
                .variable = variable,
                .keyword = first_word(body, written.span),
                .doc = written.doc});
  if (is_direct) return awaited.statement->node;
  block.push_back(awaited.statement);
  return Declare{variable, value};
}

StatementNode check_assign_behaviour(Body& body, const syntax::AssignBehaviourStmt& written) {
  AssignBehaviour assign{check_entity(body, *written.target), {}};
  const syntax::Invocation& named = written.behaviour;
  const Symbol* symbol = resolve(body, named.path.names, Space::behaviour).symbol;
  if (!symbol) return assign;
  if (!named.arguments.empty()) {
    advise(body.error(named.span, "`assign` takes only a name: the arguments are those on the agent's `run` line"),
           named.span, syntax::spelling(named.path));
  } else if (!symbol->is_run && !body.checker.report.has_errors()) {
    body.error(named.span, "no agent can be assigned `{}`, since no `run` line names it", symbol->name.text)
        .with_help(fmt::format("add it to the agent, as in `run Battle or {}`", symbol->name.text));
  }
  assign.behaviour = symbol->short_name;
  return assign;
}

std::optional<StatementNode> check_by_kind(Body& body, const syntax::Stmt& written, Block& block) {
  using enum syntax::StmtKind;
  const Type* time = body.types.time;
  switch (written.kind) {
    case variable: return check_local(body, written.to<syntax::VariableStmt>(), block);
    case assign: return check_assignment(body, written.to<syntax::AssignStmt>());
    case expression: return check_evaluation(body, *written.to<syntax::ExprStmt>().value);
    case if_else: return check_if(body, written.to<syntax::IfStmt>());
    case while_loop: return check_while(body, written.to<syntax::WhileStmt>());
    case loop: return While{{}, check_open_loop(body, *written.to<syntax::LoopStmt>().body, written.span)};
    case for_range: return check_for_range(body, written.to<syntax::ForRangeStmt>());
    case for_each: return check_for_each(body, written.to<syntax::ForEachStmt>());
    case match: return check_match(body, written.to<syntax::MatchStmt>());
    case return_value: return check_return(body, written.to<syntax::ReturnStmt>());
    case word: return node_of(written.to<syntax::WordStmt>().word);
    case do_step: {
      const auto& run = written.to<syntax::DoStmt>();
      return Run{check_step(body, *run.step).step, run.is_try};
    }
    case push: return check_push(body, written.to<syntax::PushStmt>());
    case wait: return WaitFor{check_as(body, *written.to<syntax::WaitStmt>().duration, time)};
    case wait_until: return WaitUntil{{check_watched(body, *written.to<syntax::WaitUntilStmt>().condition)}};
    case wait_on: {
      const auto& waiting = written.to<syntax::WaitOnStmt>();
      return WaitOn{check_pattern(body, waiting.events, waiting.guard)};
    }
    case every: {
      const auto& beat = written.to<syntax::EveryStmt>();
      return Every{check_period(body, *beat.period), check_loop_block(body, *beat.body)};
    }
    case require: return Require{check_condition(body, written.to<syntax::RequireStmt>().condition)};
    case defer: return check_cleanup(body, *written.to<syntax::DeferStmt>().body);
    case branches: return check_branches(body, written.to<syntax::BranchesStmt>());
    case commit: return Commit{check_block(body, *written.to<syntax::CommitStmt>().body)};
    case extend: {
      const auto& extension = written.to<syntax::ExtendStmt>();
      return Extend{check_as(body, *extension.duration, time), extension.parent};
    }
    case choose: return check_choose(body, written.to<syntax::ChooseStmt>(), nullptr);
    case weight: return check_weight(body, written.to<syntax::WeightStmt>());
    case otherwise: check_otherwise(body, written.to<syntax::OtherwiseStmt>()); break;
    case options: return check_options(body, written.to<syntax::OptionsStmt>());
    case raise: return check_post(body, written.to<syntax::RaiseStmt>());
    case plan: {
      const auto& planned = written.to<syntax::PlanStmt>();
      return Plan{check_step(body, *planned.step).step, planned.preemptible};
    }
    case subtree: return check_subtree_call(body, written.to<syntax::SubtreeStmt>().call);
    case advance: {
      const syntax::Expr* duration = written.to<syntax::AdvanceStmt>().duration;
      return Advance{duration ? check_as(body, *duration, time) : nullptr};
    }
    case destroy: return Destroy{check_destroyed(body, written.to<syntax::DestroyStmt>())};
    case assign_behaviour: return check_assign_behaviour(body, written.to<syntax::AssignBehaviourStmt>());
    case expect: {
      const auto& expected = written.to<syntax::ExpectStmt>();
      return Expect{check_as(body, *expected.condition, body.types.boolean),
                    expected.message ? check_format(body, *expected.message) : Format{}};
    }
  }
  return std::nullopt;
}

const Expression* check_initial(Body& body, const syntax::VariableStmt& written, const Type* type) {
  if (written.mutability == syntax::Mutability::constant)
    return check_constant(body, *written.value, type, "a `const`");
  return type ? check_as(body, *written.value, type) : check_value(body, *written.value);
}

const Expression* left_out_initial(Body& body, const syntax::VariableStmt& written, const Type* type) {
  const Name& name = written.name;
  if (const Expression* value = starting_value(body, type ? type : body.types.unknown, name.span)) return value;
  body.error(name.span, "`{}` needs a value, since a plain `entity` is never empty", name.text)
      .with_help("give it one, or make it an `entity?`, which starts as `none`");
  return wrong(body, name.span);
}

}  // namespace

const Statement* make_statement(Body& body, Span span, StatementNode node) {
  return body.keep(Statement{span, std::move(node)});
}

CheckedVariable check_variable(Body& body, const syntax::VariableStmt& written, bool lasts, const Type* type) {
  const std::string_view holder = "a behaviour's own variable";
  if (written.type) type = resolve_type(body, *written.type);
  Local local{.name = written.name, .keyword = first_word(body, written.span), .doc = written.doc, .lasts = lasts};
  if (written.mutability == syntax::Mutability::constant && written.value) {
    local.kind = Local::Kind::constant;
    local.constant = check_initial(body, written, type);
    return {local, local.constant};
  }
  if (lasts && type) type = lasting_type(body, type, written.name, written.type, holder);
  const Expression* value = written.value ? check_initial(body, written, type) : left_out_initial(body, written, type);
  if (!type) type = lasts ? lasting_type(body, value->type, written.name, nullptr, holder) : value->type;
  local.kind = written.mutability == syntax::Mutability::var ? Local::Kind::var : Local::Kind::let;
  local.variable = body.keep(Variable{std::string(written.name.text), type, written.name.span});
  return {local, value};
}

void check_statement(Body& body, const syntax::Stmt& written, Block& block) {
  body.statement = written.span;
  const Context context = body.context;
  // What is inside a misplaced statement is judged as if it had stood in the right place.
  if (!check_placement(body, written)) {
    const bool has_steps =
        written.as<syntax::BranchesStmt>() || written.as<syntax::CommitStmt>() || written.as<syntax::EveryStmt>();
    if (has_steps) begin_code(body, CodeKind::steps);
  }
  std::optional<StatementNode> node = check_by_kind(body, written, block);
  body.context = context;
  if (node) block.push_back(make_statement(body, written.span, std::move(*node)));
}

Block check_block(Body& body, const syntax::Block& written) {
  const ScopeGuard scope(body, written.span);
  Block block;
  block.reserve(written.statements.size());
  for (const syntax::Stmt* statement : written.statements) check_statement(body, *statement, block);
  return block;
}

Block check_code(Body& body, const syntax::Block& written, CodeKind code) {
  const ScopeGuard scope(body, written.span);
  begin_code(body, code);
  return check_block(body, written);
}

Block check_loop_block(Body& body, const syntax::Block& written) {
  const ScopeGuard scope(body, written.span);
  body.context.in_loop = true;
  return check_block(body, written);
}

Defer check_cleanup(Body& body, const syntax::Block& written) {
  const ScopeGuard scope(body, written.span);
  const Variable* outcome = body.declare_variable(Local::Kind::implicit, {"outcome", written.span}, body.types.outcome);
  return {outcome, check_code(body, written, CodeKind::cleanup)};
}

}  // namespace ruse::check
