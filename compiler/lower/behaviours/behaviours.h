// Turns each kind of behaviour into the functions of its node.
#pragma once

#include <vector>

#include "compiler/lower/code/children.h"

namespace ruse::lower {

// The behaviours that the agents can run, each after all that it can start.
std::vector<const model::Behaviour*> order_behaviours(const model::Program& program);

// The behaviours that it can start must have been lowered.
void lower_behaviour(Unit& unit, const model::Behaviour& behaviour);

// A behaviour whose parameters are bound, and whose code is yet to be written.
struct Subject {
  Frame& frame;
  Node& node;
  const model::Behaviour& behaviour;

  // Sets its timers, and tells the tools.
  void note_start(Code& code) const;
  // Makes the node hear of gone entities, if it has any for arguments.
  void listen_for_gone_entities() const;
  void fail_if_argument_is_gone(const EventFunction& function) const;
};

void build_extern_action(const Subject& subject);
void build_goal(const Subject& subject);
void build_controller(const Subject& subject);
void build_machine(const Subject& subject);

}  // namespace ruse::lower
