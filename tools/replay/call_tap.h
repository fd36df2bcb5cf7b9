// Listens in on the calls that agents make to the game, in a run or in a replay.
#pragma once

#include <compare>
#include <cstdint>
#include <deque>
#include <functional>

#include "tools/simulation/simulation.h"

namespace ruse::tools {

// How far a game has come. A game changes only between ticks and when it is called, so two runs that have come equally
// far give the same answers.
struct GameProgress {
  uint64_t ticks = 0;  // that have begun
  uint64_t calls = 0;

  friend auto operator<=>(const GameProgress&, const GameProgress&) = default;
};

// It must be an observer of the simulation from its start, and must outlive it.
class CallTap final : public Observer {
 public:
  // Only a call of a function has an `external`, which is its binding's name.
  struct Call {
    ruse_entity agent = RUSE_NO_ENTITY;
    const char* external = nullptr;
    const void* arguments = nullptr;
    const void* result = nullptr;
  };

  // It is called once the game has answered, and must not throw.
  explicit CallTap(std::function<void(const Call&)> after_call = {}) : after_call_(std::move(after_call)) {}
  CallTap(const CallTap&) = delete;

  // The game's own binding, to call without being heard. Null if it has none with that name.
  const ruse_binding* binding(std::string_view name) const;

  uint64_t calls = 0;

 private:
  struct Relay {
    CallTap* tap;
    ruse_binding game;
  };

  void on_start(Simulation& simulation) override;
  void on_script_spawn(Simulation& /*simulation*/, const ruse_script_spawn& spawn) override { hear({spawn.spawner}); }
  void on_script_destroy(Simulation& /*simulation*/, ruse_entity entity, ruse_entity /*by*/) override {
    hear({entity});
  }

  static void relay_function(void* user, ruse_entity agent, const void* arguments, void* result);
  static ruse_action_reply relay_start(void* user, ruse_entity agent, uint32_t ticket, const void* arguments);
  static void relay_end(void* user, ruse_entity agent, uint32_t ticket, ruse_outcome outcome);
  void hear(const Call& call);

  std::function<void(const Call&)> after_call_;
  std::deque<Relay> relays_;
};

}  // namespace ruse::tools
