// All that changes in an arena. It is plain data: copy it to keep a moment.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ruse.h"
#include "ruse/arena/scene.h"

namespace ruse::arena {

// As `Strategy` in std.movement.
enum class Strategy : int32_t { straight, avoiding, path_finding };

// The latest `steer`.
struct Stride {
  Point to;
  Point face;
  float speed = 0;
  Strategy strategy = Strategy::straight;
  ruse_time until = 0;
  bool turns = false;  // whether `face` counts
};

// The extern action that a body is busy with. There is one at a time: a new one fails the old.
struct Activity {
  enum class Kind : int32_t { none, animation, recovery, block, use, item, operation, deflection, evasion };

  Kind kind = Kind::none;
  uint32_t ticket = 0;
  int32_t subject = 0;  // an animation's id, or an index into the scene's items
  int32_t aim = nothing;
  ruse_time started = 0;
  ruse_time ends = RUSE_NEVER;
  ruse_time played = -1;        // how much of it has had its effect
  std::vector<int32_t> struck;  // no one is hit twice by one blow
  bool is_spoiled = false;      // by a deflection or a stagger, so it is about to fail
};

struct Affliction {
  ruse_time until = 0;
  ruse_time next_pulse = 0;
  int32_t source = nothing;
  bool active = false;
};

struct Posture {
  float full = 0;
  float strain = 0;  // up to `full`, which staggers
  ruse_time recovers_at = 0;
  ruse_time staggered_until = 0;
};

struct Reservation {
  int32_t thing = nothing;  // an index into the bodies
  uint32_t ticket = 0;
};

struct Body {
  std::string name;
  ruse_entity entity = RUSE_NO_ENTITY;  // the last that it had, if it is not present
  int32_t thing = nothing;              // an index into the scene's things; `nothing` for a character
  int32_t team = no_team;
  bool present = true;  // false once it has fallen, been eaten or been destroyed
  ruse_time returns_at = RUSE_NEVER;

  Point position;
  Point home;
  float facing = 0;
  float radius = 0.4f;
  float turn_speed = 360;
  float health = 100;
  float full_health = 100;
  int32_t inside = nothing;  // the body that it hides in

  Stride stride;
  bool blocked = false;
  int32_t detour = 1;  // the side on which it last went round something: 1 for right, -1 for left
  Point shove;         // knockback that is still to come
  Activity activity;
  ruse_time recovery = 0;  // what is left of an animation that stopped at its link

  std::vector<int32_t> items;           // by the scene's items
  std::vector<Affliction> afflictions;  // by the scene's effects

  int32_t hits = 0;
  int32_t misses = 0;
  float damage_dealt = 0;

  // An agent such as a director has only a place to look from. It cannot move, act, be seen or be hit.
  bool is_bodiless = false;

  float speed = 0;                 // at which it walked in the last step
  ruse_time walked_at = 0;         // when it last moved, or tried to along a path
  int32_t gives_way_to = nothing;  // the body for which it stands back
  ruse_time gives_way_until = 0;
  Posture posture;
  std::vector<Reservation> reservations;

  bool is_character() const { return thing == nothing; }
  bool can_fight() const { return is_character() && !is_bodiless; }
};

struct State {
  ruse_time now = 0;
  // The scene's characters, then its things, then any latecomers. A body keeps its index for good.
  std::vector<Body> bodies;
};

}  // namespace ruse::arena
