// The game that plays the scripts of ../project, and drives them as engines do: it sets senses by calls, finishes
// actions itself, has `end` callbacks, posts events, and spawns and destroys projectiles.
#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "bench/host/world.h"

namespace ruse::bench {

// Each agent type is one team, which fights a foe of its own.
class Battle {
 public:
  Battle(const Program& program, uint32_t agents_per_type);

  // A frame is these four, in order. The first makes no call to Ruse, and is not measured.
  void simulate();
  void set_senses();
  void deliver_news();
  void tick();

  const World& world() const { return world_; }
  ruse_entity first_agent() const { return bodies_.front().agent; }
  uint32_t agent_count() const { return static_cast<uint32_t>(bodies_.size()); }
  // Covers every start and end of an action, every stride, every shot and every line that is spoken.
  uint64_t checksum() const { return checksum_; }

 private:
  friend struct Externs;

  struct Body {
    ruse_entity agent = RUSE_NO_ENTITY;
    uint32_t team = 0;
    ruse_vec3 position{};
    float facing = 0, distance = 0, bearing = 0;
    float health = 1;
    bool turned = false, hurt = false;  // since the last frame
    // The latest stride.
    ruse_vec3 destination{}, focus{};
    float speed = 0;
    int stride_end = 0;
    int64_t aborted_ticket = -1;
  };
  struct Team {
    ruse_entity foe, food;
    uint32_t first_body;
  };
  // What the game knows of an entity.
  struct Thing {
    const ruse_vec3* position = nullptr;
    Body* body = nullptr;
    bool hostile = false;
  };
  struct Finish {
    Body* body;
    uint32_t ticket;
    bool succeeds, strikes;
  };
  struct Shot {
    Body* body;
    int frames;
    bool steered;
  };
  // What falls due in one frame.
  struct Due {
    std::vector<Finish> finishes;
    std::vector<ruse_entity> projectiles;
  };
  static constexpr int wheel_size = 128;  // frames; nothing lasts as long

  ruse_entity spawn_thing(Thing thing);
  Thing& thing(ruse_entity entity) { return things_[ruse_entity_index(entity)]; }
  Due& due_in(int frames) { return wheel_[(frame_ + frames) % wheel_size]; }
  // Adds a deed to the checksum, and gives its hash.
  uint64_t note(const Body& body, uint32_t deed) {
    const auto number = static_cast<uint64_t>(&body - bodies_.data());
    uint64_t hash = (number << 48 ^ static_cast<uint64_t>(frame_) << 32 ^ deed) * 0x9E3779B97F4A7C15ULL;
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15ULL;
    checksum_ += hash ^= hash >> 32;
    return hash;
  }
  void post_foes_deed();
  template <class Fields>
  void post(const Body& body, ruse_event event, const Fields& fields);

  World world_;
  struct {
    ruse_key position, facing, distance, bearing, health;
  } keys_{};
  struct {
    ruse_event damaged, burning, used_item, noise, threatened, parried, hit, launched;
  } events_{};
  uint32_t agents_per_type_;
  std::vector<Body> bodies_;
  std::vector<Team> teams_;
  std::vector<ruse_vec3> foe_positions_;
  std::vector<Thing> things_;  // by entity index
  std::vector<Shot> shots_;
  std::array<Due, wheel_size> wheel_;
  std::mt19937 random_;
  int frame_ = 0;
  uint64_t checksum_ = 0;
};

}  // namespace ruse::bench
