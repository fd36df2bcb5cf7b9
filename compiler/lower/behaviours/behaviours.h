// Turns each kind of behaviour into the functions of its node.
#pragma once

#include <vector>

#include "compiler/lower/code/children.h"

namespace ruse::lower {

// The behaviours that it can start must be lowered first. When it starts, it sets those of `timers` that match its
// arguments.
Node& lower_behaviour(Unit& unit, const model::Behaviour& behaviour, const std::vector<const model::Timer*>& timers);

// The behaviour that is being lowered. Its parameters are bound, and its code is yet to be written.
struct BehaviourContext {
  Frame& frame;
  Node& node;
  const model::Behaviour& behaviour;
  const std::vector<const model::Timer*>& timers;

  // Emits the stores to its timers, and the trace point of its start.
  void note_start(Code& code) const;
  // If it has a plain entity as an argument, makes the node listen for the sweep event.
  void listen_for_gone_entities() const;
  void fail_if_argument_is_gone(const EventFunction& function) const;
};

void build_extern_action(const BehaviourContext& context);
void build_goal(const BehaviourContext& context);
void build_controller(const BehaviourContext& context);
void build_machine(const BehaviourContext& context);

}  // namespace ruse::lower
