// What goals, machines, states and controllers are made of.
//
// A variant is checked as if it were written out: the text of each base is read again, and then its own. Each of those
// gives one part of the behaviour, and of each state and layer that they have in common.
#include <algorithm>
#include <map>

#include "compiler/check/declarations/parts.h"
#include "compiler/check/names/speller.h"

namespace ruse::check {
namespace {

// The behaviour or the state whose clauses are being checked.
struct Owner {
  Members& members;
  Behaviour* behaviour = nullptr;
  State* state = nullptr;
  const Layer* layer = nullptr;  // that the state is in
};

const Layer* check_layer(const Parts& parts, Span head, bool resumes);

void check_trigger(Body& body, const syntax::Trigger& written, Clause& clause) {
  switch (written.kind) {
    case syntax::TriggerKind::event:
      clause.trigger = Clause::Trigger::event;
      clause.pattern = check_pattern(body, written.events, written.guard);
      break;
    case syntax::TriggerKind::when:
      clause.trigger = Clause::Trigger::condition;
      clause.condition.test = check_watched(body, *written.value);
      if (written.duration) clause.lasting = check_as(body, *written.duration, body.types.time);
      break;
    case syntax::TriggerKind::after:
      clause.trigger = Clause::Trigger::after;
      clause.after = check_as(body, *written.value, body.types.time);
      break;
  }
  clause.resumes = written.manner.resumes();
  clause.is_held = written.manner.is_held();
  if (written.manner.held_for) clause.held_for = check_as(body, *written.manner.held_for, body.types.time);
}

Clause check_reaction(Body& body, Span span, const syntax::Trigger& trigger, const syntax::Block& block,
                      Clause::Kind kind) {
  const ScopeGuard scope(body, span);
  Clause clause{.kind = kind, .span = join(span, trigger.span)};
  check_trigger(body, trigger, clause);
  clause.block = check_code(body, block, kind == Clause::Kind::interrupt ? CodeKind::steps : CodeKind::handler);
  return clause;
}

Clause check_interrupt(Body& body, const syntax::InterruptClause& written, const Owner& owner) {
  Clause clause = check_reaction(body, written.span, written.trigger, *written.body, Clause::Kind::interrupt);
  if (clause.resumes && owner.behaviour->kind == Behaviour::Kind::controller) {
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
  const ScopeGuard scope(body, written.span);
  begin_code(body, CodeKind::target_weights);
  return {Target::Kind::choose, nullptr, check_choose(body, *written.choose, &layer)};
}

Clause check_transition(Body& body, const syntax::TransitionClause& written, const Layer& layer) {
  const ScopeGuard scope(body, written.span);
  Clause clause{.kind = Clause::Kind::transition, .span = join(written.span, written.target.span)};
  if (written.target.choose) clause.span = join(written.span, first_word(body, written.target.span));
  check_trigger(body, written.trigger, clause);
  clause.target = check_target(body, written.target, layer);
  if (written.body) clause.block = check_code(body, *written.body, CodeKind::transition);
  return clause;
}

Update check_update(Body& body, const syntax::UpdateClause& written) {
  Update update{.period = written.period ? check_period(body, *written.period) : nullptr, .span = written.span};
  const ScopeGuard scope(body, written.span);
  update.dt = body.declare_variable(Local::Kind::implicit, {"dt", written.span}, body.types.time);
  update.block = check_code(body, *written.body, CodeKind::update);
  return update;
}

void refuse_second(Body& body, const syntax::Clause& written, std::map<syntax::ClauseKind, Span>& seen) {
  using enum syntax::ClauseKind;
  const syntax::ClauseKind kind = written.kind;
  if (kind != enter && kind != activate && kind != exit && kind != layer && kind != idle) return;
  const Span keyword = first_word(body, written.span);
  const auto [first, is_new] = seen.emplace(kind, keyword);
  if (is_new) return;
  body.error(keyword, "there can be only one `{}` here", body.text(keyword))
      .with_help(kind == layer  ? "to run two side by side, make one a `machine`, and `do` it"
                 : kind == idle ? "to run several steps, write `idle { together { ... } }`"
                                : "join the two")
      .with_note(first->second, "the first is here");
}

// A state's layer stands where its first part has it, and later parts are variants of that.
void add_layer(const Parts& parts, const Part& part, const syntax::LayerClause& written, State& state) {
  const auto layer_in = [](const Part& each) {
    const auto found = std::ranges::find(each.clauses, syntax::ClauseKind::layer, &syntax::Clause::kind);
    return found == each.clauses.end() ? nullptr : &(*found)->to<syntax::LayerClause>();
  };
  const Span head = first_word(*part.text, written.span);
  if (layer_in(part) != &written) {
    check_layer({{part.text, written.clauses, written.span}}, head, written.resume);
    return;
  }
  if (&*std::ranges::find_if(parts, layer_in) == &part) state.components.emplace_back();
  if (&*std::find_if(parts.rbegin(), parts.rend(), layer_in) != &part) return;
  Parts layers;
  bool resumes = false;
  for (const Part& each : parts) {
    const syntax::LayerClause* layer = layer_in(each);
    if (layer) layers.push_back({each.text, layer->clauses, layer->span});
    resumes = resumes || (layer && layer->resume);
  }
  std::ranges::find(state.components, nullptr, &State::Component::step)->layer = check_layer(layers, head, resumes);
}

// What one part adds, which comes before what its bases have.
struct Additions {
  std::vector<Clause> clauses;
  Block subtrees;
};

void check_clause(const Parts& parts, const Part& part, const syntax::Clause& written, Owner& owner, Additions& added) {
  using enum syntax::ClauseKind;
  Body& body = *part.text;
  Members& members = owner.members;
  const auto has_one_too = [&](const Part& later) {
    return std::ranges::count(later.clauses, written.kind, &syntax::Clause::kind) != 0;
  };
  const bool is_superseded = (written.kind == activate || written.kind == idle) &&
                             std::any_of(&part + 1, parts.data() + parts.size(), has_one_too);
  if (is_superseded) return;
  switch (written.kind) {
    case variable:
    case state: break;
    case enter:
      members.enters.push_back(check_code(body, *written.to<syntax::EnterClause>().body, CodeKind::enter));
      break;
    case activate:
      owner.behaviour->body = check_code(body, *written.to<syntax::ActivateClause>().body, CodeKind::steps);
      break;
    case update: members.updates.push_back(check_update(body, written.to<syntax::UpdateClause>())); break;
    case exit:
      members.exits.insert(members.exits.begin(), check_cleanup(body, *written.to<syntax::ExitClause>().body));
      break;
    case on: {
      const auto& handler = written.to<syntax::OnClause>();
      added.clauses.push_back(
          check_reaction(body, written.span, handler.trigger, *handler.body, Clause::Kind::handler));
      break;
    }
    case interrupt: added.clauses.push_back(check_interrupt(body, written.to<syntax::InterruptClause>(), owner)); break;
    case layer: add_layer(parts, part, written.to<syntax::LayerClause>(), *owner.state); break;
    case component:
      owner.state->components.push_back({check_step(body, *written.to<syntax::ComponentClause>().step).step, nullptr});
      break;
    case transition:
      if (owner.state)
        added.clauses.push_back(check_transition(body, written.to<syntax::TransitionClause>(), *owner.layer));
      break;
    case subtree: {
      const ScopeGuard scope(body, written.span);
      body.context.restriction = Restriction::subtree;
      const syntax::Invocation& call = written.to<syntax::SubtreeClause>().call;
      added.subtrees.push_back(make_statement(body, written.span, check_subtree_call(body, call)));
      break;
    }
    case idle: owner.behaviour->idle = check_step(body, *written.to<syntax::IdleClause>().step).step; break;
  }
}

template <class Item>
void put_first(std::vector<Item>& items, std::vector<Item> first) {
  items.insert(items.begin(), std::make_move_iterator(first.begin()), std::make_move_iterator(first.end()));
}

// Variables come first, so that every clause can see them.
void check_members(const Parts& parts, Owner owner) {
  owner.members.variables = check_member_variables(parts);
  for (const Part& part : parts) {
    const auto rereading = part.reread();
    std::map<syntax::ClauseKind, Span> seen;
    Additions added;
    for (const syntax::Clause* clause : part.clauses) {
      refuse_second(*part.text, *clause, seen);
      check_clause(parts, part, *clause, owner, added);
    }
    put_first(owner.members.clauses, std::move(added.clauses));
    if (!added.subtrees.empty()) put_first(owner.behaviour->body, std::move(added.subtrees));
  }
}

void report_no_base_state(Body& body, const syntax::StateClause& written, const Layer& layer, size_t inherited) {
  const Name& name = written.name;
  if (!body.owner->base) {
    body.error(written.base.span, "`{}` has no base, so it has no state to extend", body.owner->name.text)
        .with_help(fmt::format("name one, as in `machine {}: Guard`, or remove `: base`", body.owner->name.text));
    return;
  }
  Diagnostic& error = body.error(name.span, "the base has no state `{}` in this layer", name.text);
  error.with_help("for a new state, remove `: base`");
  std::vector<std::string_view> names = state_names(layer);
  names.resize(inherited);
  if (body.checker.report.shows_errors()) suggest_among(error, name, names);
}

// A layer's states, each with the parts that make it up.
class StateList {
 public:
  explicit StateList(Layer& layer) : layer_(layer) {}

  void add(const Part& part) {
    const auto rereading = part.reread();
    const size_t inherited = layer_.states.size();
    for (const syntax::Clause* clause : part.clauses) {
      if (const auto* written = clause->as<syntax::StateClause>()) add(*part.text, *written, inherited);
    }
  }

  // If this clause is the last that has a say in its state, checks that state.
  void check(const syntax::StateClause& written) {
    const auto& [state, parts] = *by_clause_.at(&written);
    if (parts.back().span != written.span) return;
    std::deque<ScopeGuard> scopes;
    for (const Part& part : parts) {
      scopes.emplace_back(*part.text, part.span);
      part.text->context.state = state;
    }
    check_members(parts, {.members = state->members, .state = state, .layer = &layer_});
  }

 private:
  struct Entry {
    State* state;
    Parts parts;
  };

  void add(Body& body, const syntax::StateClause& written, size_t inherited) {
    const auto namesake = by_name_.find(written.name.text);
    Entry* entry = namesake == by_name_.end() ? nullptr : namesake->second;
    if (entry && entry->parts.back().text == &body) {
      body.error(written.name.span, "there is already a state `{}` in this layer", written.name.text)
          .with_note(entry->state->span, "the first is here");
      entry = nullptr;
    } else if (!entry && written.base) {
      report_no_base_state(body, written, layer_, inherited);
    }
    if (!entry) {
      entry = &entries_.emplace_back(Entry{body.keep(State{.name = std::string(written.name.text)}), {}});
      layer_.states.push_back(entry->state);
      by_name_.emplace(written.name.text, entry);
      body.checker.states[&layer_].emplace(written.name.text, entry->state);
    }
    if (!written.base) entry->parts.clear();
    entry->parts.push_back({&body, written.clauses, written.span});
    entry->state->span = written.name.span;
    by_clause_[&written] = entry;
  }

  Layer& layer_;
  std::deque<Entry> entries_;
  std::unordered_map<std::string_view, Entry*> by_name_;
  std::unordered_map<const syntax::StateClause*, Entry*> by_clause_;
};

const Layer* check_layer(const Parts& parts, Span head, bool resumes) {
  Body& latest = *parts.back().text;
  Layer* layer = latest.keep(Layer{.resumes = resumes, .span = parts.back().span});
  StateList states(*layer);
  for (const Part& part : parts) states.add(part);
  if (layer->states.empty())
    latest.error(head, "there must be at least one state here").with_help("add `state Idle { ... }`");
  for (const Part& part : parts) {
    std::vector<Clause> overrides;
    for (const syntax::Clause* clause : part.clauses) {
      if (const auto* transition = clause->as<syntax::TransitionClause>()) {
        const auto rereading = part.reread();
        overrides.push_back(check_transition(*part.text, *transition, *layer));
      } else if (const auto* state = clause->as<syntax::StateClause>()) {
        states.check(*state);
      }
    }
    put_first(layer->overrides, std::move(overrides));
  }
  return layer;
}

}  // namespace

void check_clauses(std::deque<Body>& texts, Behaviour& behaviour) {
  const bool is_machine = behaviour.kind == Behaviour::Kind::machine;
  std::deque<ScopeGuard> scopes;
  Parts parts;
  for (Body& text : texts) {
    const auto& written = text.owner->declaration->to<syntax::BehaviourDecl>();
    scopes.emplace_back(text, written.span);
    text.context.can_replan = !is_machine;
    parts.push_back({&text, written.clauses, written.span});
  }
  check_members(parts, {.members = behaviour.members, .behaviour = &behaviour});
  if (is_machine) behaviour.layer = check_layer(parts, behaviour.span, false);
}

}  // namespace ruse::check
