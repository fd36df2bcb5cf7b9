// The one walker over the model: it knows what each statement and expression holds. The ways through a program in
// walk.h are all built on it.
//
// Each kind of node has a function here, which names every one of its fields. So neither a new kind nor a new field
// compiles until this file says what it holds.
#pragma once

#include <type_traits>
#include <variant>

#include "compiler/model/model.h"

namespace ruse::model {

// The block of a `defer`, which does not run where it stands.
struct Cleanup {
  const Block& block;
};

// Calls `visit` with each Expression, Block, Step and Cleanup that a node holds directly, where it takes that type.
// The arguments and limits of a step count as expressions of the node that names the step.
template <class Visit>
class Children {
 public:
  explicit Children(const Visit& visit) : visit_(visit) {}

  // ---- Expressions

  void operator()(const Constant& node) const { [[maybe_unused]] const auto& [integer, real] = node; }
  void operator()(const Empty& /*node*/) const { static_assert(std::is_empty_v<Empty>); }
  void operator()(const ReadVariable& node) const { [[maybe_unused]] const auto& [variable] = node; }
  void operator()(const ReadKey& node) const {
    const auto& [key, agent] = node;
    hold(agent);
  }
  void operator()(const ReadMember& node) const {
    const auto& [object, index] = node;
    hold(object);
  }
  void operator()(const Construct& node) const {
    const auto& [arguments] = node;
    hold(arguments);
  }
  void operator()(const Operation& node) const {
    const auto& [op, operands, formula] = node;
    hold(operands);
  }
  void operator()(const Call& node) const {
    const auto& [function, arguments] = node;
    hold(arguments);
  }
  void operator()(const Select& node) const {
    const auto& [subject, arms, otherwise] = node;
    hold(subject, arms, otherwise);
  }
  void operator()(const Since& node) const { [[maybe_unused]] const auto& [timer] = node; }
  void operator()(const Ready& node) const { [[maybe_unused]] const auto& [behaviours] = node; }
  void operator()(const StateResult& node) const { [[maybe_unused]] const auto& [state, failed] = node; }
  void operator()(const Spawn& node) const {
    const auto& [agent, team, values] = node;
    hold(values, team);
  }
  void operator()(const SceneAgent& node) const { [[maybe_unused]] const auto& [name] = node; }
  void operator()(const IsRunning& node) const {
    const auto& [agent, behaviours, first_arguments, states] = node;
    hold(agent, first_arguments);
  }
  void operator()(const Odds& node) const {
    const auto& [agent, options, first_arguments] = node;
    hold(agent, first_arguments);
  }

  // ---- Statements

  void operator()(const Declare& node) const {
    const auto& [variable, value] = node;
    hold(value);
  }
  void operator()(const Assign& node) const {
    const auto& [place, value, combines, op] = node;
    hold(place, value);
  }
  void operator()(const Evaluate& node) const {
    const auto& [value] = node;
    hold(value);
  }
  void operator()(const Scope& node) const {
    const auto& [block] = node;
    hold(block);
  }
  void operator()(const If& node) const {
    const auto& [arms, otherwise] = node;
    hold(arms, otherwise);
  }
  void operator()(const Match& node) const {
    const auto& [subject, arms, otherwise] = node;
    hold(subject, arms, otherwise);
  }
  void operator()(const While& node) const {
    const auto& [condition, block] = node;
    hold(condition, block);
  }
  void operator()(const ForRange& node) const {
    const auto& [variable, from, to, block, offers] = node;
    hold(from, to, block);
  }
  void operator()(const ForEach& node) const {
    const auto& [item, value, container, block, offers] = node;
    hold(container, block);
  }
  void operator()(const Return& node) const {
    const auto& [value] = node;
    hold(value);
  }
  void operator()(Jump /*node*/) const {}
  void operator()(const Require& node) const {
    const auto& [condition] = node;
    hold(condition);
  }
  void operator()(const Print& node) const {
    const auto& [format] = node;
    hold(format);
  }
  void operator()(const Post& node) const {
    const auto& [target, event, arguments, to_team] = node;
    hold(target, arguments);
  }
  void operator()(const Run& node) const {
    const auto& [step, tries, result, value] = node;
    hold(step);
  }
  void operator()(const RequestSpawn& node) const {
    const auto& [spawn, answer, result] = node;
    (*this)(spawn);
  }
  void operator()(const Push& node) const {
    const auto& [step, tries] = node;
    hold(step);
  }
  void operator()(const WaitFor& node) const {
    const auto& [duration] = node;
    hold(duration);
  }
  void operator()(const WaitUntil& node) const {
    const auto& [condition] = node;
    hold(condition);
  }
  void operator()(const WaitOn& node) const {
    const auto& [pattern] = node;
    hold(pattern);
  }
  void operator()(const Yield& /*node*/) const { static_assert(std::is_empty_v<Yield>); }
  void operator()(const Every& node) const {
    const auto& [period, block] = node;
    hold(period, block);
  }
  void operator()(const Defer& node) const {
    const auto& [outcome, block] = node;
    offer(Cleanup{block});
  }
  void operator()(const Branches& node) const {
    const auto& [race, branches] = node;
    hold(branches);
  }
  void operator()(const Commit& node) const {
    const auto& [block] = node;
    hold(block);
  }
  void operator()(const Extend& node) const {
    const auto& [duration, parent] = node;
    hold(duration);
  }
  void operator()(const Choose& node) const {
    const auto& [best, block, options, otherwise, span, option_count] = node;
    hold(block, options, otherwise);
  }
  // The option belongs to the `choose`.
  void operator()(const Weigh& node) const {
    const auto& [option, weight, kind] = node;
    hold(weight);
  }
  void operator()(const Plan& node) const {
    const auto& [step, preemptible] = node;
    hold(step);
  }
  void operator()(const RunSubtree& node) const {
    const auto& [subtree, arguments] = node;
    hold(arguments);
  }
  void operator()(const Advance& node) const {
    const auto& [duration] = node;
    hold(duration);
  }
  void operator()(const Destroy& node) const {
    const auto& [entity] = node;
    hold(entity);
  }
  void operator()(const AssignBehaviour& node) const {
    const auto& [agent, behaviour] = node;
    hold(agent);
  }
  void operator()(const Expect& node) const {
    const auto& [condition, message] = node;
    hold(condition, message);
  }

  // ---- Behaviours

  void operator()(const Behaviour& node) const {
    const auto& [kind, name, declared_name, span, parameters, within, cooldown, timers, body, has_stand_in, members,
                 layer, period, idle, full_name, full_declared_name, fixed_arguments, result, lineage, is_copy] = node;
    hold(within, cooldown, body, idle, period, layer, members);
  }

 private:
  template <class Child>
  void offer(const Child& child) const {
    if constexpr (std::is_invocable_v<const Visit&, const Child&>) visit_(child);
  }

  template <class... Fields>
  void hold(const Fields&... fields) const {
    (open(fields), ...);
  }

  template <class Item>
  void open(const std::vector<Item>& items) const {
    for (const Item& item : items) open(item);
  }
  template <class Part>
  void open(const Part* part) const {
    if (part) open(*part);
  }

  void open(const Expression& expression) const { offer(expression); }
  void open(const Block& block) const { offer(block); }
  void open(const Step& step) const {
    const auto& [behaviour, arguments, block, limits, text, span, applied] = step;
    hold(arguments, limits);
    offer(step);
  }
  void open(const Argument& node) const {
    const auto& [index, value] = node;
    hold(value);
  }
  void open(const Clause& node) const {
    const auto& [kind, trigger, pattern, condition, after, resumes, target, block, span, lasting, is_held, held_for] =
        node;
    hold(pattern, condition, after, lasting, held_for, block);
    (*this)(target.choose);
  }
  void open(const Declare& node) const { (*this)(node); }
  void open(const Defer& node) const { (*this)(node); }
  void open(const Layer& node) const {
    const auto& [resumes, overrides, states, span] = node;
    hold(overrides, states);
  }
  void open(const Members& node) const {
    const auto& [variables, enters, updates, exits, clauses] = node;
    hold(variables, enters, updates, exits, clauses);
  }
  void open(const State& node) const {
    const auto& [name, members, components, span] = node;
    hold(members, components);
  }
  void open(const State::Component& node) const {
    const auto& [step, layer] = node;
    hold(step, layer);
  }
  void open(const Update& node) const {
    const auto& [period, dt, block, span] = node;
    hold(period, block);
  }
  void open(const Condition& node) const {
    const auto& [test, binds, also] = node;
    hold(test, also);
  }
  void open(const Format& node) const {
    const auto& [pieces, values] = node;
    hold(values);
  }
  void open(const If::Arm& node) const {
    const auto& [condition, block] = node;
    hold(condition, block);
  }
  void open(const KeyValue& node) const {
    const auto& [key, value] = node;
    hold(value);
  }
  void open(const Limits& node) const {
    const auto& [within, duration, keep_while, until] = node;
    hold(within, duration, keep_while, until);
  }
  void open(const Match::Arm& node) const {
    const auto& [values, block] = node;
    hold(block);
  }
  void open(const Option& node) const {
    const auto& [text, span, step, block, target, number, loop, variables, copied] = node;
    hold(step, block);
  }
  void open(const Pattern& node) const {
    const auto& [events, fields, guard, span] = node;
    hold(guard);
  }
  void open(const Select::Arm& node) const {
    const auto& [values, value] = node;
    hold(value);
  }

  const Visit& visit_;
};

template <class Visit>
void for_each_child(const Expression& expression, const Visit& visit) {
  std::visit(Children(visit), expression.node);
}

template <class Visit>
void for_each_child(const Statement& statement, const Visit& visit) {
  std::visit(Children(visit), statement.node);
}

template <class Visit>
void for_each_child(const Behaviour& behaviour, const Visit& visit) {
  const Children children(visit);
  children(behaviour);
}

// The arguments and limits of a step that nothing else holds, such as a `run` line's, and then the step itself.
template <class Visit>
void for_each_child(const Step& step, const Visit& visit) {
  const Children children(visit);
  children(Run{&step});
}

}  // namespace ruse::model
