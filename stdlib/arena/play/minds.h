// The arena's line to the scripts: senses and events, by name.
//
// A program need not declare any of them, and may declare them itself with fewer fields. What it lacks is not sent.
#pragma once

#include <initializer_list>
#include <string_view>
#include <variant>
#include <vector>

#include "ruse/arena/state.h"

namespace ruse::arena {

struct Game;

class Minds {
 public:
  struct Field {
    std::string_view name;
    std::variant<int32_t, float, ruse_vec3, ruse_entity, bool> value;
  };

  // Looks the keys up in the world's program.
  void attach(ruse_world* world, const Scene& scene);
  ruse_world* world() const { return world_; }

  void post(const Body& body, const char* event, std::initializer_list<Field> fields = {}) const;
  // Whether its agent has a behaviour left to run.
  bool is_running(const Body& body) const;
  // As ruse_agent_set_period was told, or 1 for a body without a mind.
  uint32_t period_of(const Body& body) const;
  ruse_entity target_of(const Body& body) const;
  // What std.setbacks has the agent leave alone just now.
  std::vector<ruse_entity> set_aside_by(const Body& body) const;
  void write_senses(Game& game, const Body& body) const;
  bool writes(ruse_key key) const;

 private:
  struct Senses {
    ruse_key position, facing, home, health, distance, bearing, in_sight, blocked, posture, staggered;
  };

  ruse_world* world_ = nullptr;
  ruse_key target_ = RUSE_NOT_FOUND;
  ruse_key library_target_ = RUSE_NOT_FOUND;
  ruse_key set_aside_ = RUSE_NOT_FOUND;
  ruse_key retry_at_ = RUSE_NOT_FOUND;
  Senses senses_{};
  std::vector<ruse_key> effect_senses_;  // by the scene's effects
};

}  // namespace ruse::arena
