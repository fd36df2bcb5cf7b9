// The code of functions, behaviours, subtrees, tables and tests.
#include <algorithm>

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

void report_missing_return(Body& body, const syntax::Block& block, const Type* result, std::string_view advice) {
  if (is_unknown(result)) return;
  const Span end = block.span;
  body.error({end.file, end.end - 1, end.end}, "`{}` can get to its end without a `return`", body.owner->name.text)
      .with_help(fmt::format("it must give {} on every path: {}", describe(result), advice));
}

void check_function(Body& body, const syntax::FunctionDecl& written, Function& function) {
  function.parameters = declare_parameters(body);
  if (!written.body) return;
  body.is_stand_in = written.is_extern;
  begin_code(body, written.is_test ? CodeKind::test : CodeKind::function);
  if (written.is_extern && function.result) body.context.restriction = Restriction::query;
  const size_t mistakes = body.checker.report.error_count();
  function.body = check_block(body, *written.body);
  if (!function.result || !can_reach_end(function.body)) return;
  if (mistakes != body.checker.report.error_count()) return;
  report_missing_return(body, *written.body, function.result, "add a `return` here");
}

void check_subtree(Body& body, const syntax::BehaviourDecl& written, Subtree& subtree) {
  if (written.behaviour == syntax::BehaviourKind::options) {
    subtree.parameters = declare_parameters(body);
    subtree.body = {make_statement(body, written.span, check_table(body, *written.body))};
    return;
  }
  subtree.dt = body.declare_variable(Local::Kind::implicit, {"dt", written.name.span}, body.types.time);
  subtree.parameters = declare_parameters(body);
  if (written.body) subtree.body = check_code(body, *written.body, CodeKind::subtree);
}

void check_action(Body& body, const syntax::BehaviourDecl& written, Behaviour& action) {
  body.is_stand_in = action.has_stand_in = written.is_extern && written.body;
  if (!written.body) return;
  const size_t mistakes = body.checker.report.error_count();
  begin_code(body, CodeKind::steps);
  body.context.result = action.result;
  action.body = check_block(body, *written.body);
  if (!action.result || mistakes != body.checker.report.error_count() || !can_reach_end(action.body, EmptyDraw::fails))
    return;
  report_missing_return(body, *written.body, action.result, "add a `return` here, or `fail`");
}

// A variant's text and each of its bases' has a body of its own, since each sees the names of its own file.
void check_behaviour(Instance& instance, std::deque<Body>& texts, Behaviour& behaviour) {
  const auto declaration_of = [](const Body& text) -> auto& {
    return text.owner->declaration->to<syntax::BehaviourDecl>();
  };
  const auto latest = [&](const syntax::Expr* syntax::BehaviourDecl::* context, Restriction restriction) {
    const auto gives_it = [&](const Body& text) { return declaration_of(text).*context != nullptr; };
    const auto text = std::find_if(texts.rbegin(), texts.rend(), gives_it);
    if (text == texts.rend()) return static_cast<const Expression*>(nullptr);
    const auto rereading = reread_for(*instance.symbol, *text);
    text->context.restriction = restriction;
    const Expression* value = check_as(*text, *(declaration_of(*text).*context), text->types.time);
    text->context.restriction = Restriction::none;
    return value;
  };
  behaviour.lineage = describe_lineage(*instance.symbol);
  behaviour.cooldown = latest(&syntax::BehaviourDecl::cooldown, Restriction::cooldown);
  for (const Parameter& parameter : instance.symbol->parameters) {
    if (parameter.is_fixed()) continue;
    const Variable* variable =
        texts.front().keep(Variable{std::string(parameter.name.text), parameter.type, parameter.name.span});
    behaviour.parameters.push_back(variable);
    for (Body& text : texts)
      text.declare({.kind = Local::Kind::parameter, .name = parameter.name, .variable = variable});
  }
  behaviour.within = latest(&syntax::BehaviourDecl::within, Restriction::none);
  behaviour.period = latest(&syntax::BehaviourDecl::period, Restriction::none);
  if (behaviour.kind > Behaviour::Kind::extern_action) return check_clauses(texts, behaviour);
  check_action(texts.back(), declaration_of(texts.back()), behaviour);
}

// A variable for each agent that the scene names.
Block declare_scene_agents(Body& body, const syntax::TestDecl& written, const SceneLoader& load_scene) {
  const auto names = load_scene ? load_scene(std::string(*written.scene), written.scene_span) : std::nullopt;
  if (!names) body.checker.report.focus(nullptr, true);
  Block block;
  for (const std::string& name : names.value_or(std::vector<std::string>{})) {
    const Variable* variable = body.keep(Variable{name, body.types.entity, written.scene_span});
    body.declare({.kind = Local::Kind::implicit, .name = {variable->name, written.scene_span}, .variable = variable});
    const Expression* agent = make(body, variable->type, written.scene_span, SceneAgent{name});
    block.push_back(make_statement(body, written.scene_span, Declare{variable, agent}));
  }
  return block;
}

}  // namespace

void check_instance(Checker& checker, Instance& instance) {
  Symbol& symbol = *instance.symbol;
  // What is wrong with the declaration itself has been said.
  if (symbol.general->has_errors) return;
  checker.report.focus(&instance, symbol.is_damaged());
  const size_t mistakes = checker.report.error_count();
  std::deque<Body> texts;
  std::deque<ScopeGuard> scopes;
  for (Symbol* author : lineage_of(symbol)) {
    if (author != &symbol && !charge_for_rereading(checker, *author, symbol.name.span)) return;
    Body& text = texts.emplace_back(checker, *author->module, &instance);
    text.owner = author;
    scopes.emplace_back(text, author->declaration->span);
    declare_fixed_parameters(text);
  }
  Body& body = texts.back();
  if (instance.function) {
    check_function(body, symbol.declaration->to<syntax::FunctionDecl>(), *instance.function);
  } else if (instance.subtree) {
    check_subtree(body, symbol.declaration->to<syntax::BehaviourDecl>(), *instance.subtree);
  } else {
    check_behaviour(instance, texts, *instance.behaviour);
  }
  instance.has_errors = symbol.is_damaged() || mistakes != checker.report.error_count();
}

void check_test(Checker& checker, const syntax::TestDecl& written, const SceneLoader& load_scene) {
  checker.report.focus(nullptr, written.damaged);
  Body body(checker, checker.main_module());
  Test* test = body.keep(Test{.name = std::string(written.title), .span = written.title_span});
  if (const std::optional<int32_t> rate =
          written.rate ? check_constant_int(body, *written.rate, "a rate") : std::nullopt) {
    if (*rate < 1 || *rate > highest_rate)
      body.error(written.rate->span, "a rate is from 1 to {} ticks a second", highest_rate);
    test->rate = *rate;
    test->has_rate = true;
  }
  if (written.scene) {
    test->scene = *written.scene;
    test->body = declare_scene_agents(body, written, load_scene);
  }
  const Block lines = check_code(body, *written.body, CodeKind::test);
  test->body.insert(test->body.end(), lines.begin(), lines.end());
  checker.program.tests.push_back(test);
}

}  // namespace ruse::check
