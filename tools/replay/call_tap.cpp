#include "tools/replay/call_tap.h"

#include <algorithm>

#include "vm/runtime/world/bindings.h"

namespace ruse::tools {

// A replay makes its own bindings, so they can be wrapped only once the world has them. They last through reloads.
void CallTap::on_start(Simulation& simulation) {
  vm::Host& host = *simulation.world()->host;
  for (ruse_binding& binding : host.bindings) {
    binding.user = &relays_.emplace_back(Relay{this, binding});
    if (binding.function != nullptr) binding.function = relay_function;
    if (binding.start != nullptr) binding.start = relay_start;
    // A replay hears of every end, so a run must count the same.
    binding.end = relay_end;
  }
  vm::bind_externs(*host.world, nullptr);
}

const ruse_binding* CallTap::binding(std::string_view name) const {
  const auto found = std::ranges::find_if(relays_, [&](const Relay& relay) { return relay.game.name == name; });
  return found != relays_.end() ? &found->game : nullptr;
}

void CallTap::relay_function(void* user, ruse_entity agent, const void* arguments, void* result) {
  const auto& [tap, game] = *static_cast<Relay*>(user);
  game.function(game.user, agent, arguments, result);
  // A test's own calls are not recorded.
  if (agent != RUSE_NO_ENTITY) tap->hear({agent, game.name, arguments, result});
}

ruse_action_reply CallTap::relay_start(void* user, ruse_entity agent, uint32_t ticket, const void* arguments) {
  const auto& [tap, game] = *static_cast<Relay*>(user);
  const ruse_action_reply reply = game.start(game.user, agent, ticket, arguments);
  tap->hear({agent});
  return reply;
}

void CallTap::relay_end(void* user, ruse_entity agent, uint32_t ticket, ruse_outcome outcome) {
  const auto& [tap, game] = *static_cast<Relay*>(user);
  if (game.end != nullptr) game.end(game.user, agent, ticket, outcome);
  tap->hear({agent});
}

void CallTap::hear(const Call& call) {
  ++calls;
  if (after_call_) after_call_(call);
}

}  // namespace ruse::tools
