// One layer of a machine. While the layer is in its state i, its node's state is 2 + i.
//
// Each state is a node too, which holds the state's variables and components, and says whether they are `done`. But it
// has no `run` or `event` of its own. The layer's functions do all the work, so that a transition is a jump.
#pragma once

#include <deque>
#include <optional>
#include <unordered_map>
#include <vector>

#include "compiler/lower/behaviours/machine_history.h"
#include "compiler/lower/behaviours/members.h"
#include "compiler/lower/behaviours/triggers.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {

class Layer {
 public:
  Layer(Frame& frame, const model::Layer& layer, Node& parent, const MachineHistory& history);

  Node& node;

 private:
  static constexpr uint32_t first_state = 2;

  struct State {
    const model::State& model;
    Node& node;
    uint32_t number;  // the layer's state while this one is current
    MemberWriter members;
    std::vector<Child> components;
    std::optional<Address> layer_ended;
    BlockId entering = 0, testing = 0, staying = 0;
    std::optional<Dispatch::Entry> entry;
    std::vector<HeldEvent> held_events;  // only where a component may commit
  };

  // layer.cpp
  void add_state(const model::State& state);
  void add_timers(Node& owner, const std::vector<model::Clause>& clauses);
  void set_timers(Code& code, const std::vector<model::Clause>& clauses) const;
  Operand held_off_for_components(Code& code, const State& state, Operand held_off) const;
  void prepare_pause();
  void write_start();
  void write_state(State& state);
  void run_component(State& state, const Child& component, uint32_t number);
  void note_result(Code& code, const State& state, const Child& component, Operand status, Operand pauses);
  void jump_to_tests(const State* state, uint32_t after_tests);
  void build_event();
  void deliver_to_state(const EventFunction& function, State& state, Operand pinned_by);

  // transitions.cpp
  void write_tests();
  void update_conditions(const std::vector<model::Clause>& clauses);
  void write_transitions(const State& state);
  // Requires that neither a `commit` nor the pause after one holds the transition off.
  void require_not_held_off(const State& state, const model::Clause& clause);
  void require_trigger(Code& code, const model::Clause& clause, BlockId otherwise, Waits waits) const;
  Operand names_current(Code& code, const model::Target& target, Operand current) const;
  uint32_t build_pin_finder();
  // Writes a transition whose trigger holds. `from` is null for an override, and `function` is null outside `event`.
  void take(Code& code, const model::Clause& clause, const State* from, const EventFunction* function, BlockId blocked,
            BlockId not_taken);
  void jump_if_barred(Code& code, const model::Target& target, const State* from, BlockId barred) const;
  void arrive(Code& code, const model::Target& target, const EventFunction* function);

  Frame& frame_;
  const model::Layer& layer_;
  const MachineHistory& history_;
  std::deque<State> states_;
  std::unordered_map<const model::State*, State*> by_model_;
  std::unordered_map<const model::Clause*, Address> timers_;
  std::unordered_map<const model::Clause*, LastingCondition> lasting_;
  HeldOffFlag held_off_flag_;
  std::optional<Address> paused_;  // the tick in which a component left a pause to the layer
  uint32_t abort_children_ = 0;
  std::optional<Dispatch> dispatch_;
  Operand after_tests_;  // where to continue if no transition is taken: one of the `then_` numbers
  Operand is_entering_;  // its components are being started
  BlockId resume_ = 0, testing_ = 0, first_entry_ = 0;
  Dispatch::Entry retest_ = 0;
  // `then_components + i` continues at component i, or at the updates if there are only i components.
  static constexpr uint32_t then_return = 0, then_ignore = 1, then_components = 2;
};

inline bool leads_to_end(const model::Clause& clause) {
  return clause.kind == model::Clause::Kind::transition && clause.target.kind == model::Target::Kind::end;
}

// What a state's handlers do on `succeed` and `fail`.
void end_machine(Code& code, Exit exit);

}  // namespace ruse::lower
