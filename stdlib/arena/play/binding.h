// Makes the runtime's callbacks from plain functions of the game, the calling body and a struct of arguments.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "stdlib/arena/play/game.h"
#include "stdlib/arena/play/reservations.h"

namespace ruse::arena {

struct Nothing {};
struct OneEntity {
  ruse_entity entity;
};
struct OneString {
  ruse_string string;
};

// A script may pass any float, but the arena's arithmetic needs finite ones.
inline float tamed(float value, float least, float most) {
  return std::isnan(value) ? 0 : std::clamp(value, least, most);
}
inline Point to_point(ruse_vec3 vector) { return {tamed(vector.x, -1e4f, 1e4f), tamed(vector.y, -1e4f, 1e4f)}; }

inline std::string text_of(const Game& game, ruse_string string) {
  return ruse_string_text(game.minds.world(), string);
}

// A `list<entity, N>`.
template <size_t capacity>
struct Entities {
  int32_t count;
  int32_t padding;
  std::array<ruse_entity, capacity> items;
};

// The bodies within `range` that `wanted` accepts, nearest first.
template <size_t capacity>
Entities<capacity> nearest_bodies(const Game& game, const Body& body, float range, const auto& wanted) {
  std::vector<std::pair<float, int32_t>> near;
  for (const Body& other : game.state.bodies) {
    const float gap = distance(body.position, other.position);
    if (gap <= range && wanted(other)) near.emplace_back(gap, game.index_of(&other));
  }
  std::sort(near.begin(), near.end());
  near.resize(std::min(near.size(), capacity));
  Entities<capacity> found{};
  for (const auto& [gap, index] : near) found.items[found.count++] = game.state.bodies[index].entity;
  return found;
}

template <class Arguments>
Arguments unpack(const void* bytes) {
  Arguments arguments{};
  if constexpr (!std::is_empty_v<Arguments>) std::memcpy(&arguments, bytes, sizeof arguments);
  return arguments;
}

template <class Result, class Arguments>
void call(Result (*function)(Game&, Body&, Arguments), Game& game, Body* body, const void* arguments, void* result) {
  if constexpr (std::is_void_v<Result>) {
    if (body != nullptr) function(game, *body, unpack<Arguments>(arguments));
  } else {
    const Result answer = body != nullptr ? function(game, *body, unpack<Arguments>(arguments)) : Result{};
    std::memcpy(result, &answer, sizeof answer);
  }
}

template <auto implementation>
ruse_binding bind_function(Game& game, const char* name, const char* signature) {
  const auto callback = [](void* user, ruse_entity agent, const void* arguments, void* result) {
    Game& called = *static_cast<Game*>(user);
    if (agent != RUSE_NO_ENTITY) return call(implementation, called, called.find(agent), arguments, result);
    // A test is no agent, and looks on from the middle.
    Body onlooker{.name = "the test", .position = middle_of(called.scene), .is_bodiless = true};
    onlooker.items.resize(called.scene.items.size());
    call(implementation, called, &onlooker, arguments, result);
  };
  return {.name = name, .signature = signature, .user = &game, .function = callback};
}

template <class Arguments>
bool start(bool (*action)(Game&, Body&, uint32_t, Arguments), Game& game, Body* body, uint32_t ticket,
           const void* arguments) {
  return body != nullptr && !body->is_bodiless && action(game, *body, ticket, unpack<Arguments>(arguments));
}

inline void end_action(void* user, ruse_entity agent, uint32_t ticket, ruse_outcome /*outcome*/) {
  Body* body = static_cast<Game*>(user)->find(agent);
  if (body == nullptr) return;
  if (body->activity.ticket == ticket) body->activity = {};
  end_reservation(*body, ticket);
}

template <auto implementation>
ruse_binding bind_action(Game& game, const char* name, const char* signature) {
  const auto callback = [](void* user, ruse_entity agent, uint32_t ticket, const void* arguments) {
    Game& called = *static_cast<Game*>(user);
    const bool begun = start(implementation, called, called.find(agent), ticket, arguments);
    return begun ? ruse_action_running() : ruse_action_fails_after(0);
  };
  return {.name = name, .signature = signature, .user = &game, .start = callback, .end = end_action};
}

}  // namespace ruse::arena
