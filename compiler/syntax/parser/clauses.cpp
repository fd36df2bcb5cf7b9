// The grammar takes any clause in any owner, so that one in the wrong place can be explained.
#include <fmt/format.h>

#include <array>

#include "compiler/syntax/parser/builder.h"

namespace ruse::syntax {
namespace {

constexpr std::array<std::string_view, 5> owner_names = {"goal", "controller", "machine", "layer", "state"};

struct ClauseRule {
  std::string_view name;
  std::string_view owners;
  std::string_view help;
};

ClauseRule rule_for(const Clause& clause) {
  constexpr std::string_view not_layer = "goal controller machine state";
  constexpr std::string_view move_out = "move it to the state that holds the layer";
  switch (clause.kind) {
    case ClauseKind::variable: return {"a variable", not_layer, move_out};
    case ClauseKind::enter: return {"`enter`", not_layer, move_out};
    case ClauseKind::update: return {"`update`", not_layer, move_out};
    case ClauseKind::exit: return {"`exit`", not_layer, move_out};
    case ClauseKind::on: return {"an `on` handler", not_layer, move_out};
    case ClauseKind::activate: return {"`activate`", "goal", "only a goal activates; `enter` runs once, at the start"};
    case ClauseKind::interrupt:
      return {"`interrupt`", "goal controller",
              "a machine reacts with `on Event -> State` or `override on Event -> State`"};
    case ClauseKind::state:
      return {"a `state`", "machine layer", "states stand in a `machine`, or in a `layer { ... }` inside a state"};
    case ClauseKind::layer: return {"a `layer`", "state", "put it inside a `state`"};
    case ClauseKind::component:
      return {"a `do` line", "state",
              "put it in a goal's `activate { ... }` or a machine's `state`; a controller has `idle`"};
    case ClauseKind::subtree: return {"a `subtree`", "controller", "list it in a `controller`, and `do` that"};
    case ClauseKind::idle: return {"`idle`", "controller", "only a controller has an idle step"};
    case ClauseKind::transition: break;
  }
  if (clause.to<TransitionClause>().is_override) {
    return {"an `override`", "machine layer", "put it beside the states, in a `machine` or a `layer`"};
  }
  return {"a transition", "state",
          "put it in a `state`; beside the states write `override`, and in a goal `interrupt`"};
}

}  // namespace

Builder::Clauses Builder::admit(Owner owner, Clauses clauses) {
  const std::string_view owner_name = owner_names[static_cast<size_t>(owner)];
  Clauses admitted;
  for (const Clause* clause : clauses) {
    const ClauseRule rule = rule_for(*clause);
    if (rule.owners.find(owner_name) != std::string_view::npos) {
      admitted = append(admitted, clause);
      continue;
    }
    Span keyword = clause->span;
    keyword.end = keyword.begin + text(keyword).find_first_not_of("abcdefghijklmnopqrstuvwxyz");
    reporter_.error(keyword, fmt::format("{} cannot stand directly in a {}", rule.name, owner_name))
        .with_help(std::string(rule.help));
  }
  return admitted;
}

Trigger Builder::events(Span span, List<EventPattern> patterns) {
  const auto has_fields = [](const EventPattern& pattern) { return !pattern.fields.empty(); };
  if (const auto first = std::ranges::find_if(patterns, has_fields); patterns.size() > 1 && first != patterns.end()) {
    reporter_.error(first->span, "events that share a clause cannot name their fields")
        .with_help("give this event a clause of its own");
    return {TriggerKind::event, span, list(*first)};
  }
  return {TriggerKind::event, span, patterns};
}

Trigger Builder::guarded(Trigger trigger, const Condition& guard) {
  trigger.guard = guard;
  trigger.span = join(trigger.span, guard.value->span);
  return trigger;
}

Target Builder::target(Name name) {
  if (name.text == "end") return {TargetKind::end, name.span};
  if (name.text == "fail") return {TargetKind::fail, name.span};
  return {TargetKind::state, name.span, name};
}

// The grammar reads the second word of `held resume` as a name.
Manner Builder::held_for(Span word, const Expr* duration) {
  const auto* name = duration->as<NameExpr>();
  if (name != nullptr && name->name.text == "resume") return {.resume = name->span, .held = word};
  return {.held = word, .held_for = duration};
}

void Builder::refuse_word(Span& word, std::string message, std::string help) {
  if (word.end > word.begin) reporter_.error(word, std::move(message)).with_help(std::move(help));
  word = {};
}

Trigger Builder::in_manner(Trigger trigger, const Manner& manner) {
  Manner& known = trigger.manner;
  if (manner.resumes()) {
    refuse_word(known.resume, "`resume` is given twice", "keep one of them");
    known.resume = manner.resume;
  }
  if (manner.is_held()) {
    refuse_word(known.held, "`held` is given twice", "keep one of them");
    known = {known.resume, manner.held, manner.held_for};
  }
  if (trigger.kind == TriggerKind::when) {
    refuse_word(known.held, "only an event can be `held`",
                "remove it: a condition is tested again when the `commit` is over");
  }
  return trigger;
}

const Clause* Builder::handler(Span span, Trigger trigger, const Block* body) {
  refuse_word(trigger.manner.resume, "only an interrupt can `resume`",
              "remove it, since a handler stops nothing; or write `interrupt` in place of `on`");
  refuse_word(trigger.manner.held, "a handler needs no `held`", "remove it: a handler runs during a `commit` too");
  return node<OnClause>(span, trigger, body);
}

const Clause* Builder::transition(Span span, bool is_override, Trigger trigger, const Target& target,
                                  const Block* body) {
  refuse_word(trigger.manner.resume, "only an interrupt can `resume`",
              "to come back to the state that was left, write `layer resume { ... }`");
  if (is_override) {
    refuse_word(trigger.manner.held, "an override needs no `held`",
                "remove it: a `commit` never holds an override off");
  }
  return node<TransitionClause>(span, is_override, trigger, target, body);
}

const Clause* Builder::state(Span span, Name name, const Path& base, Clauses clauses) {
  if (!base.names.empty() && text(base.span) != "base") {
    reporter_.error(base.span, "a state can extend only the state of its own name in the machine's base")
        .with_help(fmt::format("write `state {}: base {{ ... }}`", name.text))
        .with_fix(base.span, "base");
  }
  if (target(name).kind != TargetKind::state) {
    reporter_.error(name.span, fmt::format("a state cannot be named `{0}`, since `-> {0}` ends the layer", name.text))
        .with_help("choose another name");
  }
  return node<StateClause>(span, name, admit(Owner::state, clauses), doc(span),
                           base.names.empty() ? Name{} : base.last());
}

const Clause* Builder::layer(Span span, bool resume, Clauses clauses) {
  return node<LayerClause>(span, resume, admit(Owner::layer, clauses));
}

Decl* Builder::with_clauses(Span span, BehaviourDecl* behaviour, Clauses clauses) {
  const BehaviourKind kind = behaviour->behaviour;
  const Owner owner = kind == BehaviourKind::goal      ? Owner::goal
                      : kind == BehaviourKind::machine ? Owner::machine
                                                       : Owner::controller;
  behaviour->clauses = admit(owner, clauses);
  return with_body(span, behaviour, nullptr);
}

}  // namespace ruse::syntax
