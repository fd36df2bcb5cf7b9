// Expressions that speak of a behaviour without running it: `since`, `ready`, `is` and `odds`.
#include <algorithm>

#include "compiler/check/calls/calls.h"
#include "compiler/check/names/speller.h"
#include "compiler/model/preview.h"

namespace ruse::check {
namespace {

Resolved resolve_behaviour(Body& body, Names path) {
  const Resolved named = resolve(body, path, Space::behaviour);
  if (!named.symbol || named.symbol->kind == SymbolKind::behaviour) return named;
  body.error(path.back().span, "`{0}` is {1}, which only {2}; name a behaviour that it {2}", named.symbol->name.text,
             describe(*named.symbol), named.symbol->kind == SymbolKind::table ? "offers" : "plans");
  return {};
}

std::pair<std::vector<Name>, WrittenArguments> split_mention(Body& body, const syntax::Expr& written) {
  const auto* call = written.as<syntax::CallExpr>();
  std::vector<Name> path = as_path(call ? *call->callee : written);
  if (path.empty() && !written.as<syntax::ErrorExpr>()) {
    body.error(written.span, "this must name a behaviour, as `Leap` or `Attack(3000)` does");
  }
  return {std::move(path), call ? call->arguments : WrittenArguments{}};
}

std::optional<Mention> check_timed_mention(Body& body, const syntax::Expr& written, Span span) {
  note_effect(body, Effect::needs_agent, span);
  const auto [path, arguments] = split_mention(body, written);
  return path.empty() ? std::nullopt : check_constant_mention(body, resolve_behaviour(body, path), arguments);
}

Timer* timer_of(Checker& checker, const Mention& mention) {
  const std::string full_name = mention_name(checker, mention, true);
  Timer*& timer = checker.timers[{full_name, mention.family}];
  if (!timer) {
    timer = checker.storage->keep(Timer{mention_name(checker, mention, false), mention.first_arguments, full_name});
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

const State* find_state(Body& body, const Instance& machine, Names path, bool must_exist) {
  const Layer* layer = machine.behaviour->layer;
  std::string_view owner = machine.symbol->name.text;
  const State* state = nullptr;
  for (const Name& name : path) {
    const auto& states = body.checker.states[layer];
    const auto found = states.find(name.text);
    if (found == states.end()) {
      if (!must_exist || machine.symbol->is_damaged()) return nullptr;
      Diagnostic& error = body.error(name.span, "`{}` has no state `{}`", owner, name.text);
      if (!layer || !body.checker.report.shows_errors()) return nullptr;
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
    // Which turns of a loop have the arguments is known only once they have been offered.
    if (offer.option->loop && !is_constant(argument.value)) continue;
    if (!is_constant(argument.value) || !same_constant(argument.value, mention.first_arguments[argument.index]))
      return false;
  }
  return true;
}

// Those that are written with just these arguments; or, if there are none, those that begin with them.
std::optional<std::vector<const Option*>> find_step_options(Body& body, Symbol& symbol, const syntax::Expr& written,
                                                            WrittenArguments arguments, Odds& odds) {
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

  const std::optional<Mention> mention = check_constant_mention(body, {&symbol}, arguments);
  if (!mention) return std::nullopt;
  std::vector<const Option*> exact;
  std::vector<const Option*> longer;
  for (const Offer& offer : offers) {
    if (starts_with(offer, *mention))
      (offer.written_arguments <= arguments.size() ? exact : longer).push_back(offer.option);
  }
  // A loop may or may not offer just these arguments, so it does not rule the longer ones out.
  const auto is_unsure = [&](const Option* option) { return option->loop && !arguments.empty(); };
  if (std::ranges::all_of(exact, is_unsure)) exact.insert(exact.end(), longer.begin(), longer.end());
  if (std::ranges::any_of(exact, &Option::loop)) odds.first_arguments = mention->first_arguments;
  for (const Option* option : exact) {
    for (const auto& [index, value] : option->step->arguments) {
      if (index >= mention->first_arguments.size() || is_constant(value) || can_be_previewed(*value)) continue;
      body.error(written.span, "`odds` cannot tell the turns of this loop apart by `{}`", body.quote(value->span))
          .with_help("give it a name with `let` above the `weight` line, and pass that")
          .with_note(value->span, "this is worked out only if its option is drawn");
      return std::nullopt;
    }
  }
  return exact;
}

// What `is` asks about. After a `replace`, the states are those that the replacement has of that name.
void link_question(Body& body, IsRunning& running, Resolved named, const Family& family, Names states) {
  if (states.empty()) {
    for (const Instance* instance : members_of(body.checker, family)) running.behaviours.push_back(instance->behaviour);
    return;
  }
  const Symbol& declared = named.replaced ? *named.replaced : named.placeholder ? *named.placeholder : *family.first;
  if (!find_state(body, *declared.general, states, true)) return;
  for (const Instance* instance : family.first->instances) {
    if (const State* state = find_state(body, *instance, states, false)) running.states.push_back(state);
  }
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
  // It asks about each instance that the program has, and takes the copy for a `replace` if there is one, whichever
  // module has made those.
  const Symbol& asked = *mention->family.first;
  const bool may_have_copy = body.replacements != nullptr && !body.replacements->changing(asked).empty();
  body.checker.depends_on_whole |= (asked.is_generic || may_have_copy) && body.is_kept();
  body.checker.readiness_tests.push_back({&std::get<Ready>(ready->node), mention->family, body.replacements});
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
  // A copy shares its original's timer, but its cooldown may call a function that has been replaced.
  for (const auto& [ready, family, replacements] : checker.readiness_tests) {
    for (const Instance* instance : members_of(checker, family)) {
      if (instance->replacements) continue;
      const auto copy = replacements
                            ? checker.copies.find({instance, replacements->changing(*family.first, instance->fixed)})
                            : checker.copies.end();
      ready->behaviours.push_back((copy != checker.copies.end() && copy->second ? copy->second : instance)->behaviour);
    }
  }
}

const Expression* check_is(Body& body, const syntax::IsExpr& written) {
  const bool in_test = body.context.code == CodeKind::test;
  const Names path = written.path.names;
  if (!in_test && !written.subject->as<syntax::SelfExpr>()) {
    const bool names_behaviour = find_visible(body, path.first(behaviour_length(body, path)), Space::behaviour);
    body.error(written.span, "outside a test, `is` asks only what `self` is running")
        .with_help(names_behaviour ? "another agent can tell it, with an event or a `shared` key"
                                   : "to compare two values, write `==`");
    return wrong(body, written.span);
  }
  if (!in_test) note_effect(body, Effect::needs_agent, written.span);
  const Expression* agent = in_test ? check_entity(body, *written.subject) : nullptr;
  const size_t length = behaviour_length(body, path);
  const Resolved named = resolve_behaviour(body, path.first(length));
  const Names states = path.subspan(length);
  if (named.symbol && !states.empty() && !written.arguments.empty()) {
    body.error(written.arguments[0].value->span, "a state takes no arguments");
    return wrong(body, written.span);
  }
  const std::optional<Mention> mention = check_first_arguments(body, named, written.arguments);
  if (!mention) return wrong(body, written.span);
  ExpressionFacts* question = make(body, body.types.boolean, written.span,
                                   IsRunning{agent, {}, states.empty() ? mention->first_arguments : Operands{}});
  auto& running = std::get<IsRunning>(question->node);
  // What it names may not have been checked yet, and may be yet to get more instances.
  const bool is_first = body.checker.report.is_first_reading();
  body.checker.late_checks.emplace_back([&checker = body.checker, &module = body.module, &running, named, states,
                                         family = mention->family, is_first, span = written.span] {
    checker.report.focus(nullptr, false);
    std::optional<Reporter::Rereading> rereading;
    if (!is_first) rereading.emplace(checker.report, syntax::Note{span, "it is asked here"}, false);
    Body late(checker, module);
    link_question(late, running, named, family, states);
  });
  return question;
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
    Symbol* symbol = resolve_behaviour(body, path).symbol;
    const auto steps = symbol ? find_step_options(body, *symbol, option, arguments, odds) : std::nullopt;
    if (!steps) return wrong(body, span);
    odds.options.insert(odds.options.end(), steps->begin(), steps->end());
  } else if (const State* state = odds.options.front()->target->state) {
    body.checker.indexer.refer(path.back().span, state->span);
  }
  return make(body, body.types.real, span, std::move(odds));
}

}  // namespace ruse::check
