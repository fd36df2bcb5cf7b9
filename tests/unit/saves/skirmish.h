// A small game for skirmish.ruse, which keeps count of what must be given back.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tests/unit/saves/programs.h"

namespace ruse::tests {

inline constexpr int fight_ticks = 60;
inline constexpr ruse_time tick_length = 100 * RUSE_MILLISECOND;

// Refuses the allocation after so many, and counts what is not released.
struct Memory {
  ruse_allocator allocator();

  int64_t granted = 0;
  int64_t refused_at = -1;
  size_t held = 0;
};

class Skirmish {
 public:
  using Action = std::pair<ruse_entity, uint32_t>;  // an agent and a ticket

  // The game's own side, which it would save beside the world.
  struct Ledger {
    int tick = 0;
    std::vector<ruse_entity> soldiers;
    ruse_entity beast = RUSE_NO_ENTITY, player = RUSE_NO_ENTITY;
    std::map<Action, int> running;  // with the tick in which the game finishes it, if it does
    std::map<ruse_entity, int> tokens;
    std::array<float, 4> distances{};
    std::vector<std::string> log;
  };

  // The world is empty. Its functions throw the runtime's message.
  explicit Skirmish(driver::Program program, uint32_t job_count = 1);
  ~Skirmish();
  Skirmish(const Skirmish&) = delete;
  Skirmish& operator=(const Skirmish&) = delete;

  void populate();
  void tick();
  void play_to(int tick);
  // Destroys every agent.
  void disband();

  void reload(driver::Program next);
  std::string save() const;
  std::string save(ruse_entity agent) const;
  // Takes over a fight, of whose actions it keeps those that it is told to pick up.
  void load(const std::string& save, const Ledger& saved);

  uint64_t hash() const { return ruse_world_hash(world); }
  std::string error() const { return ruse_world_error(world); }
  std::string stack(ruse_entity agent) const;
  // As `print` shows it.
  std::string key(ruse_entity agent, const char* name) const;
  void check(ruse_status status) const;

  Memory memory;
  driver::Program program;
  ruse_world* world = nullptr;
  Ledger ledger;
  std::map<Action, ruse_time> picked_up;  // with when it ends
  std::set<std::string> changes;          // such as "kept Battle"

 private:
  friend struct Callbacks;

  void post_hit(ruse_entity agent, float amount, ruse_entity by) const;
};

// The hash after each tick of a fight that nothing disturbs.
const std::vector<uint64_t>& unbroken_hashes();

}  // namespace ruse::tests
