// The code of functions, actions, subtrees, agents and tests.
#include "compiler/check/declarations/declarations.h"
#include "compiler/model/walk.h"

namespace ruse::check {
namespace {

constexpr int32_t highest_rate = 1'000'000'000;

void declare_fixed_parameters(Body& body) {
  const Instance& instance = *body.instance;
  size_t next = 0;
  for (const Parameter& parameter : instance.symbol->parameters) {
    if (!parameter.is_fixed()) continue;
    body.declare({.kind = Local::Kind::parameter,
                  .name = parameter.name,
                  .fixed = instance.fixed[next++],
                  .placeholder = parameter.placeholder});
  }
}

Variables declare_parameters(Body& body) {
  Variables variables;
  for (const Parameter& parameter : body.instance->symbol->parameters) {
    if (!parameter.is_fixed())
      variables.push_back(body.declare_variable(Local::Kind::parameter, parameter.name, parameter.type));
  }
  return variables;
}

void check_function(Body& body, const syntax::FunctionDecl& written, Function& function) {
  function.parameters = declare_parameters(body);
  if (!written.body) return;
  body.is_stand_in = written.is_extern;
  begin_code(body, written.is_test ? Code::test : Code::function);
  if (written.is_extern && function.result) body.setting.restriction = Restriction::query;
  const size_t mistakes = body.checker.report.mistakes();
  function.body = check_block(body, *written.body);
  if (!function.result || is_unknown(function.result) || !can_reach_end(function.body)) return;
  if (mistakes != body.checker.report.mistakes()) return;
  const Span end = written.body->span;
  body.error({end.file, end.end - 1, end.end}, "`{}` can get to its end without a `return`", written.name.text)
      .with_help(fmt::format("it must give {} on every path: add a `return` here", describe(function.result)));
}

void check_subtree(Body& body, const syntax::BehaviourDecl& written, Subtree& subtree) {
  subtree.dt = body.declare_variable(Local::Kind::implicit, {"dt", written.name.span}, body.types.time);
  subtree.parameters = declare_parameters(body);
  if (written.body) subtree.body = check_code(body, *written.body, Code::subtree);
}

void check_behaviour(Body& body, const syntax::BehaviourDecl& written, Behaviour& behaviour) {
  if (written.cooldown) {
    body.setting.restriction = Restriction::cooldown;
    behaviour.cooldown = check_as(body, *written.cooldown, body.types.time);
    body.setting.restriction = Restriction::none;
  }
  behaviour.parameters = declare_parameters(body);
  if (written.within) behaviour.within = check_as(body, *written.within, body.types.time);
  if (written.period) behaviour.period = check_as(body, *written.period, body.types.time);
  if (written.behaviour != syntax::BehaviourKind::action) return check_clauses(body, written, behaviour);
  body.is_stand_in = behaviour.has_stand_in = written.is_extern && written.body;
  if (written.body) behaviour.body = check_code(body, *written.body, Code::steps);
}

void check_starting_values(Body& body, const syntax::AgentDecl& written, Agent& agent) {
  std::unordered_map<const Symbol*, Span> given;
  for (const syntax::StartingValue& start : written.values) {
    Symbol* key = resolve(body, start.key.names, Space::value).symbol;
    if (key && key->kind != SymbolKind::key) {
      body.error(start.key.span, "`{}` is {}, and only a key can have a starting value", key->name.text,
                 describe(*key));
      key = nullptr;
    }
    const Expression* value = check_starting_value(body, *start.value, key ? key->type : body.types.unknown);
    if (!key) continue;
    if (const auto [first, is_new] = given.emplace(key, start.span); !is_new) {
      body.error(start.key.span, "`{}` already has a starting value", key->name.text)
          .with_note(first->second, "it is here");
    }
    key->is_written = true;
    agent.starting_values.emplace_back(key->key, value);
  }
}

}  // namespace

void check_instance(Checker& checker, Instance& instance) {
  const Symbol& symbol = *instance.symbol;
  // What is wrong with the declaration itself has been said.
  if (symbol.general->has_errors) return;
  checker.report.focus(&instance, symbol.is_damaged());
  const size_t mistakes = checker.report.mistakes();
  Body body(checker, *symbol.module, &instance);
  const Nested scope(body, symbol.declaration->span);
  declare_fixed_parameters(body);
  if (instance.function) {
    check_function(body, symbol.declaration->to<syntax::FunctionDecl>(), *instance.function);
  } else if (instance.subtree) {
    check_subtree(body, symbol.declaration->to<syntax::BehaviourDecl>(), *instance.subtree);
  } else {
    check_behaviour(body, symbol.declaration->to<syntax::BehaviourDecl>(), *instance.behaviour);
  }
  instance.has_errors = symbol.is_damaged() || mistakes != checker.report.mistakes();
}

void check_agent(Checker& checker, const Symbol& symbol) {
  checker.report.focus(nullptr, symbol.is_damaged());
  const auto& written = symbol.declaration->to<syntax::AgentDecl>();
  Body body(checker, *symbol.module);
  Agent* agent = body.keep(Agent{.name = symbol.short_name, .span = symbol.name.span, .full_name = symbol.full_name});
  check_starting_values(body, written, *agent);
  for (const syntax::RunLine& line : written.runs) {
    std::vector<const Step*>& stack = agent->stacks.emplace_back();
    for (const syntax::Invocation& choice : line.choices) {
      const auto [step, instance] = check_run(body, choice);
      stack.push_back(step);
      if (instance) instance->symbol->is_run = true;
    }
  }
  checker.program.agents.push_back(agent);
}

void check_test(Checker& checker, const syntax::TestDecl& written) {
  checker.report.focus(nullptr, written.damaged);
  Body body(checker, checker.main_module());
  Test* test = body.keep(Test{.name = std::string(written.title), .span = written.title_span});
  if (const std::optional<int32_t> rate =
          written.rate ? check_constant_int(body, *written.rate, "a rate") : std::nullopt) {
    if (*rate < 1 || *rate > highest_rate)
      body.error(written.rate->span, "a rate is from 1 to {} ticks a second", highest_rate);
    test->rate = *rate;
  }
  if (written.body) test->body = check_code(body, *written.body, Code::test);
  checker.program.tests.push_back(test);
}

}  // namespace ruse::check
