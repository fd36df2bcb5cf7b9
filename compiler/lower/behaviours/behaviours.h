// Turns each kind of behaviour into the functions of its node.
#pragma once

#include <vector>

#include "compiler/lower/code/children.h"

namespace ruse::lower {

// The behaviours that it can start must have been lowered. A start sets those of `timers` that match its arguments.
Node& lower_behaviour(Unit& unit, const model::Behaviour& behaviour, const std::vector<const model::Timer*>& timers);

// A behaviour whose parameters are bound, and whose code is yet to be written.
struct Subject {
  Frame& frame;
  Node& node;
  const model::Behaviour& behaviour;
  const std::vector<const model::Timer*>& timers;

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
