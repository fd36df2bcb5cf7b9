// What goals, machines, states and controllers are made of.
#include <map>

#include "compiler/check/declarations/declarations.h"

namespace ruse::check {
namespace {

using Clauses = syntax::List<const syntax::Clause*>;

// The behaviour or the state whose clauses are being checked.
struct Owner {
  Members& members;
  Behaviour* behaviour = nullptr;
  State* state = nullptr;
  const Layer* layer = nullptr;  // that the state is in
  std::map<syntax::ClauseKind, Span> seen;
};

const Layer* check_layer(Body& body, Clauses clauses, Span span, Span head, bool resumes);

void check_trigger(Body& body, const syntax::Trigger& written, Clause& clause) {
  switch (written.kind) {
    case syntax::TriggerKind::event:
      clause.trigger = Clause::Trigger::event;
      clause.pattern = check_pattern(body, written.events, written.guard);
      break;
    case syntax::TriggerKind::when:
      clause.trigger = Clause::Trigger::condition;
      clause.condition.test = check_watched(body, *written.value);
      break;
    case syntax::TriggerKind::after:
      clause.trigger = Clause::Trigger::after;
      clause.after = check_as(body, *written.value, body.types.time);
      break;
  }
}

Clause check_reaction(Body& body, Span span, const syntax::Trigger& trigger, const syntax::Block& block,
                      Clause::Kind kind) {
  const Nested scope(body, span);
  Clause clause{.kind = kind, .span = join(span, trigger.span)};
  check_trigger(body, trigger, clause);
  clause.block = check_code(body, block, kind == Clause::Kind::interrupt ? Code::steps : Code::handler);
  return clause;
}

Clause check_interrupt(Body& body, const syntax::InterruptClause& written, const Owner& owner) {
  Clause clause = check_reaction(body, written.span, written.trigger, *written.body, Clause::Kind::interrupt);
  clause.resumes = written.resume;
  if (written.resume && owner.behaviour->kind == Behaviour::Kind::controller) {
    body.error(clause.span, "a controller's interrupt cannot `resume`")
        .with_help("remove `resume`: a controller plans again when the interrupt is over");
  }
  return clause;
}

Target check_target(Body& body, const syntax::Target& written, const Layer& layer) {
  switch (written.kind) {
    case syntax::TargetKind::state: return check_state_target(body, layer, written.state);
    case syntax::TargetKind::end: return {Target::Kind::end};
    case syntax::TargetKind::fail: return {Target::Kind::fail};
    case syntax::TargetKind::choose: break;
  }
  const Nested scope(body, written.span);
  begin_code(body, Code::target_weights);
  return {Target::Kind::choose, nullptr, check_choose(body, *written.choose, &layer)};
}

Clause check_transition(Body& body, const syntax::TransitionClause& written, const Layer& layer) {
  const Nested scope(body, written.span);
  Clause clause{.kind = Clause::Kind::transition, .span = join(written.span, written.target.span)};
  if (written.target.choose) clause.span = join(written.span, first_word(body, written.target.span));
  check_trigger(body, written.trigger, clause);
  clause.target = check_target(body, written.target, layer);
  if (written.body) clause.block = check_code(body, *written.body, Code::transition);
  return clause;
}

Update check_update(Body& body, const syntax::UpdateClause& written) {
  Update update{.period = written.period ? check_period(body, *written.period) : nullptr, .span = written.span};
  const Nested scope(body, written.span);
  update.dt = body.declare_variable(Local::Kind::implicit, {"dt", written.span}, body.types.time);
  update.block = check_code(body, *written.body, Code::update);
  return update;
}

void refuse_second(Body& body, const syntax::Clause& written, Owner& owner) {
  using enum syntax::ClauseKind;
  const syntax::ClauseKind kind = written.kind;
  if (kind != enter && kind != activate && kind != exit && kind != layer && kind != idle) return;
  const Span keyword = first_word(body, written.span);
  const auto [first, is_new] = owner.seen.emplace(kind, keyword);
  if (is_new) return;
  body.error(keyword, "there can be only one `{}` here", body.text(keyword))
      .with_help(kind == layer  ? "to run two side by side, make one a `machine`, and `do` it"
                 : kind == idle ? "to run several steps, write `idle { together { ... } }`"
                                : "join the two")
      .with_note(first->second, "the first is here");
}

void check_clause(Body& body, const syntax::Clause& written, Owner& owner) {
  using enum syntax::ClauseKind;
  Members& members = owner.members;
  switch (written.kind) {
    case variable:
    case state: break;
    case enter: members.enter = check_code(body, *written.to<syntax::EnterClause>().body, Code::enter); break;
    case activate:
      owner.behaviour->body = check_code(body, *written.to<syntax::ActivateClause>().body, Code::steps);
      break;
    case update: members.updates.push_back(check_update(body, written.to<syntax::UpdateClause>())); break;
    case exit: {
      Defer cleanup = check_cleanup(body, *written.to<syntax::ExitClause>().body);
      members.outcome = cleanup.outcome;
      members.exit = std::move(cleanup.block);
      break;
    }
    case on: {
      const auto& handler = written.to<syntax::OnClause>();
      members.clauses.push_back(
          check_reaction(body, written.span, handler.trigger, *handler.body, Clause::Kind::handler));
      break;
    }
    case interrupt:
      members.clauses.push_back(check_interrupt(body, written.to<syntax::InterruptClause>(), owner));
      break;
    case layer: {
      const auto& inner = written.to<syntax::LayerClause>();
      const Layer* checked = check_layer(body, inner.clauses, inner.span, first_word(body, inner.span), inner.resume);
      owner.state->components.push_back({nullptr, checked});
      break;
    }
    case component:
      owner.state->components.push_back({check_step(body, *written.to<syntax::ComponentClause>().step).step, nullptr});
      break;
    case transition:
      if (owner.state)
        members.clauses.push_back(check_transition(body, written.to<syntax::TransitionClause>(), *owner.layer));
      break;
    case subtree: {
      const Nested scope(body, written.span);
      body.setting.restriction = Restriction::subtree;
      const syntax::Invocation& call = written.to<syntax::SubtreeClause>().call;
      owner.behaviour->body.push_back(make_statement(body, written.span, check_subtree_call(body, call)));
      break;
    }
    case idle: owner.behaviour->idle = check_step(body, *written.to<syntax::IdleClause>().step).step; break;
  }
}

// Variables come first, so that every clause can see them.
void check_members(Body& body, Clauses clauses, Owner owner) {
  for (const syntax::Clause* clause : clauses) {
    const auto* declared = clause->as<syntax::VariableClause>();
    const std::optional<StatementNode> node = declared ? check_variable(body, *declared->variable, true) : std::nullopt;
    if (node) owner.members.variables.push_back(std::get<Declare>(*node));
  }
  for (const syntax::Clause* clause : clauses) {
    refuse_second(body, *clause, owner);
    check_clause(body, *clause, owner);
  }
}

State* declare_state(Body& body, const syntax::StateClause& written, Layer& layer) {
  State* state = body.keep(State{.name = std::string(written.name.text), .span = written.name.span});
  const auto [first, is_new] = body.checker.states[&layer].emplace(written.name.text, state);
  if (!is_new) {
    body.error(state->span, "there is already a state `{}` in this layer", state->name)
        .with_note(first->second->span, "the first is here");
  }
  layer.states.push_back(state);
  return state;
}

const Layer* check_layer(Body& body, Clauses clauses, Span span, Span head, bool resumes) {
  Layer* layer = body.keep(Layer{.resumes = resumes, .span = span});
  std::vector<State*> states;
  for (const syntax::Clause* clause : clauses) {
    if (const auto* state = clause->as<syntax::StateClause>()) states.push_back(declare_state(body, *state, *layer));
  }
  if (states.empty()) body.error(head, "there must be at least one state here").with_help("add `state Idle { ... }`");
  size_t next = 0;
  for (const syntax::Clause* clause : clauses) {
    if (const auto* transition = clause->as<syntax::TransitionClause>()) {
      layer->overrides.push_back(check_transition(body, *transition, *layer));
    } else if (const auto* written = clause->as<syntax::StateClause>()) {
      State& state = *states[next++];
      const Nested scope(body, written->span);
      body.setting.state = &state;
      check_members(body, written->clauses, {.members = state.members, .state = &state, .layer = layer});
    }
  }
  return layer;
}

}  // namespace

void check_clauses(Body& body, const syntax::BehaviourDecl& written, Behaviour& behaviour) {
  const Nested scope(body, written.span);
  const bool is_machine = behaviour.kind == Behaviour::Kind::machine;
  body.setting.can_replan = !is_machine;
  check_members(body, written.clauses, {.members = behaviour.members, .behaviour = &behaviour});
  if (is_machine) behaviour.layer = check_layer(body, written.clauses, written.span, written.name.span, false);
}

}  // namespace ruse::check
