// Expressions that speak of a behaviour without running it: `since`, `ready`, `is` and `odds`.
#include <algorithm>

#include "compiler/check/calls/calls.h"
#include "compiler/check/names/speller.h"

namespace ruse::check {
namespace {

// A behaviour with its first arguments.
struct Mention {
  Family family;
  Operands first_arguments;
};

Symbol* resolve_behaviour(Body& body, Names path) {
  Symbol* symbol = resolve(body, path, Space::behaviour).symbol;
  if (!symbol || symbol->kind == SymbolKind::behaviour) return symbol;
  body.error(path.back().span, "`{}` is a subtree, which only plans; name a behaviour that it plans",
             symbol->name.text);
  return nullptr;
}

std::optional<Mention> check_first_arguments(Body& body, const Symbol* symbol, WrittenArguments written) {
  if (!symbol || symbol->is_damaged()) {
    check_stray_arguments(body, written);
    return std::nullopt;
  }
  std::vector<const syntax::Expr*> in_order(written.size());
  for (size_t i = 0; i < written.size(); ++i) {
    const std::optional<uint32_t> index = find_parameter(body, *symbol, written[i], i);
    if (!index) return std::nullopt;
    if (*index >= in_order.size() || in_order[*index]) {
      body.error(written[i].value->span,
                 "only the first arguments of `{}` can be given here, each once, with none left out",
                 symbol->name.text);
      return std::nullopt;
    }
    in_order[*index] = written[i].value;
  }
  Mention mention{{symbol, {}}, {}};
  for (size_t i = 0; i < in_order.size(); ++i) {
    const Parameter& parameter = symbol->parameters[i];
    if (parameter.is_fixed()) {
      if (!mention.family.second.emplace_back(check_fixed_argument(body, *in_order[i], *parameter.placeholder)))
        return {};
    } else if (is_wrong(mention.first_arguments.emplace_back(check_as(body, *in_order[i], parameter.type)))) {
      return std::nullopt;
    }
  }
  return mention;
}

std::pair<std::vector<Name>, WrittenArguments> split_mention(Body& body, const syntax::Expr& written) {
  const auto* call = written.as<syntax::CallExpr>();
  std::vector<Name> path = as_path(call ? *call->callee : written);
  if (path.empty() && !written.as<syntax::ErrorExpr>()) {
    body.error(written.span, "this must name a behaviour, as `Leap` or `Attack(3000)` does");
  }
  return {std::move(path), call ? call->arguments : WrittenArguments{}};
}

std::optional<Mention> check_constant_mention(Body& body, const Symbol* symbol, WrittenArguments arguments) {
  std::optional<Mention> mention = check_first_arguments(body, symbol, arguments);
  if (!mention) return mention;
  for (const Expression* argument : mention->first_arguments) {
    if (is_wrong(require_constant(body, argument, "an argument that picks out a step"))) return std::nullopt;
  }
  return mention;
}

std::optional<Mention> check_timed_mention(Body& body, const syntax::Expr& written, Span span) {
  note_effect(body, Effect::needs_agent, span);
  const auto [path, arguments] = split_mention(body, written);
  return path.empty() ? std::nullopt : check_constant_mention(body, resolve_behaviour(body, path), arguments);
}

std::string timer_name(const Checker& checker, const Mention& mention, bool in_full) {
  const auto name = in_full ? &Symbol::full_name : &Symbol::short_name;
  const auto& [symbol, fixed] = mention.family;
  std::string arguments;
  for (const Symbol* argument : fixed) arguments += (arguments.empty() ? "" : ", ") + argument->*name;
  for (const Expression* argument : mention.first_arguments) {
    arguments += (arguments.empty() ? "" : ", ") + constant_text(checker, argument, in_full);
  }
  return arguments.empty() ? symbol->*name : fmt::format("{}({})", symbol->*name, arguments);
}

Timer* timer_of(Checker& checker, const Mention& mention) {
  const std::string full_name = timer_name(checker, mention, true);
  Timer*& timer = checker.timers[{full_name, mention.family}];
  if (!timer) {
    timer = checker.storage->keep(Timer{timer_name(checker, mention, false), mention.first_arguments, full_name});
  }
  return timer;
}

const std::vector<Instance*>& members_of(const Checker& checker, const Family& family) {
  static const std::vector<Instance*> none;
  const auto found = checker.families.find(family);
  return found == checker.families.end() ? none : found->second;
}

const Layer* inner_layer(const State& state) {
  for (const State::Component& component : state.components) {
    if (component.layer) return component.layer;
  }
  return nullptr;
}

const State* find_state(Body& body, const Instance& machine, Names path) {
  const Layer* layer = machine.behaviour->layer;
  std::string_view owner = machine.symbol->name.text;
  const State* state = nullptr;
  for (const Name& name : path) {
    const auto& states = body.checker.states[layer];
    const auto found = states.find(name.text);
    if (found == states.end()) {
      if (machine.symbol->is_damaged()) return nullptr;
      Diagnostic& error = body.error(name.span, "`{}` has no state `{}`", owner, name.text);
      if (!layer || !body.checker.report.is_listening()) return nullptr;
      suggest_among(error, name, state_names(*layer));
      return nullptr;
    }
    state = found->second;
    body.checker.indexer.refer(name.span, state->span);
    owner = name.text;
    layer = inner_layer(*state);
  }
  return state;
}

// How many of the names are the behaviour's; the rest are states.
size_t behaviour_length(const Body& body, Names path) {
  if (find_visible(body, path[0].text, Space::behaviour)) return 1;
  for (size_t length = path.size(); length > 1; --length) {
    if (is_in_module(body, path.first(length))) return length;
  }
  return 1;
}

bool starts_with(const Offer& offer, const Mention& mention) {
  const FixedArguments& fixed = mention.family.second;
  if (!std::equal(fixed.begin(), fixed.end(), offer.instance->fixed.begin())) return false;
  for (const Argument& argument : offer.option->step->arguments) {
    if (argument.index >= mention.first_arguments.size()) continue;
    if (!is_constant(argument.value) || !same_constant(argument.value, mention.first_arguments[argument.index]))
      return false;
  }
  return true;
}

// Those that are written with just these arguments; or, if there are none, those that begin with them.
std::optional<std::vector<const Option*>> find_step_options(Body& body, const Symbol& symbol,
                                                            const syntax::Expr& written, WrittenArguments arguments) {
  const std::vector<Offer>& offers = body.checker.step_offers[&symbol];
  const std::string text = syntax::spelling(*body.module.tree, written.span);
  std::vector<const Option*> same_text;
  bool has_variables = false;
  for (const Offer& offer : offers) {
    if (offer.option->step->text != text) continue;
    same_text.push_back(offer.option);
    for (const Argument& argument : offer.option->step->arguments) has_variables |= !is_constant(argument.value);
  }
  // Its arguments are then the option's own words, which need mean nothing in the test.
  if (has_variables) return same_text;

  const std::optional<Mention> mention = check_constant_mention(body, &symbol, arguments);
  if (!mention) return std::nullopt;
  std::vector<const Option*> exact;
  std::vector<const Option*> longer;
  for (const Offer& offer : offers) {
    if (starts_with(offer, *mention))
      (offer.written_arguments <= arguments.size() ? exact : longer).push_back(offer.option);
  }
  return exact.empty() ? longer : exact;
}

}  // namespace

const Expression* check_since(Body& body, const syntax::Expr& behaviour, Span span) {
  const std::optional<Mention> mention = check_timed_mention(body, behaviour, span);
  if (!mention) return wrong(body, span);
  return make(body, body.types.time, span, Since{body.is_kept() ? timer_of(body.checker, *mention) : nullptr});
}

const Expression* check_ready(Body& body, const syntax::Expr& behaviour, Span span) {
  const std::optional<Mention> mention = check_timed_mention(body, behaviour, span);
  if (!mention) return wrong(body, span);
  ExpressionFacts* ready = make(body, body.types.boolean, span, Ready{});
  body.checker.readiness_tests.emplace_back(&std::get<Ready>(ready->node), mention->family);
  return ready;
}

void link_timers(Checker& checker) {
  for (const Instance& instance : checker.instances) {
    if (instance.is_abstract || !instance.behaviour || !instance.behaviour->cooldown) continue;
    instance.behaviour->timers.push_back(timer_of(checker, {{instance.symbol, instance.fixed}, {}}));
  }
  for (const auto& [identity, timer] : checker.timers) {
    for (const Instance* instance : members_of(checker, identity.second)) {
      std::vector<const Timer*>& timers = instance->behaviour->timers;
      if (timers.empty() || timers.front() != timer) timers.push_back(timer);
    }
  }
  for (const auto& [ready, family] : checker.readiness_tests) {
    for (const Instance* instance : members_of(checker, family)) ready->behaviours.push_back(instance->behaviour);
  }
}

const Expression* check_is(Body& body, const syntax::IsExpr& written) {
  if (body.setting.code != Code::test) {
    body.error(written.span, "`is` asks what an agent is running, and can be used only in a test")
        .with_help("to compare two values, write `==`");
    return wrong(body, written.span);
  }
  IsRunning running{check_entity(body, *written.subject)};
  const Names path = written.path.names;
  const size_t length = behaviour_length(body, path);
  const Symbol* symbol = resolve_behaviour(body, path.first(length));
  const Names states = path.subspan(length);
  if (symbol && !states.empty()) {
    if (!written.arguments.empty()) body.error(written.arguments[0].value->span, "a state takes no arguments");
    if (!find_state(body, *symbol->general, states)) return wrong(body, written.span);
    for (const Instance* instance : symbol->instances) {
      if (instance->behaviour->layer) running.states.push_back(find_state(body, *instance, states));
    }
  } else if (std::optional<Mention> mention = check_first_arguments(body, symbol, written.arguments)) {
    running.first_arguments = std::move(mention->first_arguments);
    for (const Instance* instance : members_of(body.checker, mention->family))
      running.behaviours.push_back(instance->behaviour);
  }
  return make(body, body.types.boolean, written.span, std::move(running));
}

const Expression* check_odds(Body& body, const syntax::Expr& agent, const syntax::Expr& option, Span span) {
  if (!require_test(body, span, "odds")) return wrong(body, span);
  body.checker.program.asks_for_odds = true;
  Odds odds{check_entity(body, agent), {}};
  const auto [path, arguments] = split_mention(body, option);
  if (path.empty()) return wrong(body, span);
  const auto targets = body.checker.target_offers.find(path.back().text);
  const bool names_target = targets != body.checker.target_offers.end() && arguments.empty();
  if (names_target) odds.options = targets->second;
  if (!names_target || find_visible(body, path, Space::behaviour)) {
    const Symbol* symbol = resolve_behaviour(body, path);
    const auto steps = symbol ? find_step_options(body, *symbol, option, arguments) : std::nullopt;
    if (!steps) return wrong(body, span);
    odds.options.insert(odds.options.end(), steps->begin(), steps->end());
  } else if (const State* state = odds.options.front()->target->state) {
    body.checker.indexer.refer(path.back().span, state->span);
  }
  return make(body, body.types.real, span, std::move(odds));
}

}  // namespace ruse::check
