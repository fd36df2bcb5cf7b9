// One layer of a machine. Its node is in state 2 + i while the layer is in its state i.
//
// Each state is a node too, which holds its variables and components and says whether they are `done`, but it has no
// `run` or `event` of its own: the layer's do all the work, so that a transition is a jump.
#pragma once

#include <deque>
#include <optional>
#include <unordered_map>
#include <vector>

#include "compiler/lower/behaviours/machine_memory.h"
#include "compiler/lower/behaviours/members.h"
#include "compiler/lower/behaviours/triggers.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {

class Layer {
 public:
  Layer(Frame& frame, const model::Layer& layer, Node& parent, const MachineMemory& memory);

  Node& node;

 private:
  static constexpr uint32_t first_state = 2;

  struct State {
    const model::State& model;
    Node& node;
    uint32_t number;  // the layer's state while this one is current
    Members members;
    std::vector<Child> components;
    std::optional<Address> layer_ended;
    BlockId entering = 0, testing = 0, staying = 0;
    std::optional<Dispatch::Entry> entry;
    std::vector<HeldEvent> held;  // only where a component may commit
  };

  // layer.cpp
  void add_state(const model::State& state);
  void add_timers(Node& owner, const std::vector<model::Clause>& clauses);
  void set_timers(Code& code, const std::vector<model::Clause>& clauses) const;
  Operand held_for_components(Code& code, const State& state, Operand held) const;
  void prepare_pause();
  void write_start();
  void write_state(State& state);
  void run_component(State& state, const Child& component, uint32_t number);
  void note_result(Code& code, const State& state, const Child& component, Operand status, Operand pauses);
  void test_then_go_on(const State* state, uint32_t sequel);
  void build_event();
  void deliver_to_state(const EventFunction& function, State& state, Operand pinned_by);

  // transitions.cpp
  void write_tests();
  void follow_conditions(const std::vector<model::Clause>& clauses);
  void write_transitions(const State& state);
  // Goes on unless a `commit`, or the pause after one, holds the transition off.
  void require_free(const State& state, const model::Clause& clause);
  void require_trigger(Code& code, const model::Clause& clause, BlockId otherwise, Waits waits) const;
  Operand names_current(Code& code, const model::Target& target, Operand current) const;
  uint32_t build_pin_finder();
  // Writes a transition that holds. `from` is null for an override, and `function` for one with no event.
  void take(Code& code, const model::Clause& clause, const State* from, const EventFunction* function, BlockId blocked,
            BlockId not_taken);
  void jump_if_barred(Code& code, const model::Target& target, const State* from, BlockId barred) const;
  void arrive(Code& code, const model::Target& target, const EventFunction* function);

  Frame& frame_;
  const model::Layer& layer_;
  const MachineMemory& memory_;
  std::deque<State> states_;
  std::unordered_map<const model::State*, State*> by_model_;
  std::unordered_map<const model::Clause*, Address> timers_;
  std::unordered_map<const model::Clause*, LastingCondition> lasting_;
  Hold hold_;
  std::optional<Address> paused_;  // the tick in which a component left a pause to the layer
  uint32_t abort_children_ = 0;
  std::optional<Dispatch> dispatch_;
  Operand sequel_;       // what the state does if no transition is taken: a component's number, or one of those below
  Operand is_entering_;  // its components are being started
  BlockId walk_ = 0, testing_ = 0, first_entry_ = 0;
  Dispatch::Entry retest_ = 0;
  static constexpr uint32_t then_return = 0, then_ignore = 1, then_components = 2;
};

inline bool leads_to_end(const model::Clause& clause) {
  return clause.kind == model::Clause::Kind::transition && clause.target.kind == model::Target::Kind::end;
}

// What a state's handlers do on `succeed` and `fail`.
void end_machine(Code& code, Exit exit);

}  // namespace ruse::lower
