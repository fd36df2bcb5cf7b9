// What the parts of a running arena share.
#pragma once

#include <functional>
#include <utility>

#include "ruse/arena.h"
#include "stdlib/arena/play/minds.h"
#include "stdlib/arena/space/ground.h"

namespace ruse::arena {

struct Game {
  explicit Game(Scene from) : scene(std::move(from)), ground(scene.width, scene.height, scene.walls) {}

  // Null if there is none, or it is not present.
  Body* find(ruse_entity entity);
  Body* at(int32_t index) { return index != nothing && state.bodies[index].present ? &state.bodies[index] : nullptr; }
  int32_t index_of(const Body* body) const {
    return body == nullptr ? nothing : static_cast<int32_t>(body - state.bodies.data());
  }

  void tell(const Happening& happening) const {
    if (listener) listener(happening);
  }

  Scene scene;
  Ground ground;
  State state;
  Minds minds;
  std::function<void(const Happening&)> listener;
};

inline Body* Game::find(ruse_entity entity) {
  for (Body& body : state.bodies) {
    if (body.entity == entity && body.present) return &body;
  }
  return nullptr;
}

inline float in_seconds(ruse_time time) { return static_cast<float>(static_cast<double>(time) / RUSE_SECOND); }
inline ruse_vec3 to_vec3(Point point) { return {point.x, point.y, 0}; }

inline Point middle_of(const Scene& scene) {
  return Point{static_cast<float>(scene.width), static_cast<float>(scene.height)} * 0.5f;
}

// A character with no team is nobody's friend and nobody's foe.
inline bool are_friends(const Body& a, const Body& b) { return a.team != no_team && a.team == b.team; }
inline bool are_foes(const Body& a, const Body& b) {
  return a.team != no_team && b.team != no_team && a.team != b.team;
}

// Whether it can be seen, hit and bumped into.
inline bool is_in_the_open(const Body& body) { return body.present && body.can_fight() && body.inside == nothing; }

inline float bearing_to(const Body& body, Point place) {
  return place == body.position ? 0 : wrapped(angle_of(place - body.position) - body.facing);
}

}  // namespace ruse::arena
