// What must hold of every run, whatever the script says.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include "ruse.h"

namespace ruse::fuzz {

class Laws {
 public:
  // The first law that was broken; empty if none was.
  [[nodiscard]] const std::string& broken() const { return broken_; }
  void require(bool holds, std::string_view law);

  // A script reports its own scopes: it opens one, and closes it in the cleanup of the same block, frame or state.
  // Scope 0 is the agent's whole life.
  void scope_opened(ruse_entity agent, int32_t scope, int32_t parent);
  void scope_used(ruse_entity agent, int32_t scope);
  void scope_closed(ruse_entity agent, int32_t scope);

  using Action = std::pair<ruse_entity, uint32_t>;
  void action_started(Action action);
  void action_ended(Action action);
  [[nodiscard]] const std::set<Action>& actions() const { return actions_; }

  // From trace points. `frames_are` takes what inspection shows between ticks.
  using Frames = std::multiset<std::string>;
  void frame_started(ruse_entity agent, const std::string& name);
  void frame_ended(ruse_entity agent, const std::string& name);
  void frames_are(ruse_entity agent, const Frames& running);
  // A patch that makes a behaviour private, or public, changes how much of its module's path is shown.
  bool is_after_patch = false;

  // For an agent that was destroyed, or has faulted.
  void agent_stopped(ruse_entity agent);

 private:
  struct Scope {
    int32_t parent = 0;
    int open_children = 0;
  };

  std::map<ruse_entity, std::map<int32_t, Scope>> scopes_;
  std::map<ruse_entity, Frames> frames_;
  std::set<Action> actions_;
  std::string broken_;
};

}  // namespace ruse::fuzz
