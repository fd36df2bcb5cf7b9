// The standard library's externs, as the runtime calls them. Each struct of arguments mirrors a declaration in std/.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "stdlib/arena/play/activities.h"
#include "stdlib/arena/scene/rules.h"

namespace ruse::arena {
namespace {

// As `stride_time` in std.movement.
constexpr ruse_time stride_time = 100 * RUSE_MILLISECOND;
constexpr float top_speed = 100;

struct Nothing {};
struct OneEntity {
  ruse_entity entity;
};
struct OneString {
  ruse_string string;
};

// A script may pass any float, but the arena's arithmetic needs finite ones.
float tamed(float value, float least, float most) { return std::isnan(value) ? 0 : std::clamp(value, least, most); }
Point to_point(ruse_vec3 vector) { return {tamed(vector.x, -1e4f, 1e4f), tamed(vector.y, -1e4f, 1e4f)}; }

std::string text_of(const Game& game, ruse_string string) { return ruse_string_text(game.minds.world(), string); }

ruse_vec3 position_of(Game& game, Body& body, OneEntity thing) {
  const Body* other = game.find(thing.entity);
  return to_vec3(other ? other->position : body.position);
}

float health_of(Game& game, Body&, OneEntity thing) {
  const Body* other = game.find(thing.entity);
  return other ? other->health / other->full_health : 0;
}

bool is_hostile(Game& game, Body& body, OneEntity thing) {
  const Body* other = game.find(thing.entity);
  return other && are_foes(body, *other);
}

bool can_see(Game& game, Body& body, OneEntity thing) {
  const Body* other = game.find(thing.entity);
  return other && game.ground.can_see(body.position, other->position);
}

ruse_entity container_of(Game& game, Body&, OneEntity thing) {
  const Body* other = game.find(thing.entity);
  const Body* container = other ? game.at(other->inside) : nullptr;
  return container ? container->entity : RUSE_NO_ENTITY;
}

struct Characters {
  int32_t count;
  int32_t padding;
  std::array<ruse_entity, 32> items;
};

Characters characters_within(Game& game, Body& body, float range) {
  std::vector<std::pair<float, int32_t>> near;
  for (const Body& other : game.state.bodies) {
    const float gap = distance(body.position, other.position);
    if (&other != &body && is_in_the_open(other) && gap <= range) near.emplace_back(gap, game.index_of(&other));
  }
  std::sort(near.begin(), near.end());
  Characters found{};
  near.resize(std::min(near.size(), found.items.size()));
  for (const auto& [gap, index] : near) found.items[found.count++] = game.state.bodies[index].entity;
  return found;
}

struct NearestArguments {
  ruse_string kind;
  float range;
};

std::string folded(const std::string& name) {
  std::string letters;
  for (const char letter : name) {
    if (letter != ' ') letters += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return letters;
}

// A scene need not have every kind that a script looks for, but a near miss is a slip.
void check_spelling(const Game& game, const Body& body, const std::string& kind) {
  const std::vector<Thing>& things = game.scene.things;
  if (std::any_of(things.begin(), things.end(), [&](const Thing& thing) { return thing.kind == kind; })) return;
  for (const Thing& thing : things) {
    if (folded(thing.kind) != folded(kind)) continue;
    const std::string what = "the kind \"" + kind + "\", which the scene spells \"" + thing.kind + "\"";
    return game.tell({Happening::Kind::unknown, &body, nullptr, what});
  }
}

ruse_entity nearest(Game& game, Body& body, NearestArguments wanted) {
  const std::string kind = text_of(game, wanted.kind);
  check_spelling(game, body, kind);
  ruse_entity found = RUSE_NO_ENTITY;
  for (const Body& other : game.state.bodies) {
    if (!other.present || other.is_character() || game.scene.things[other.thing].kind != kind) continue;
    if (const float gap = distance(body.position, other.position); gap <= wanted.range) {
      found = other.entity;
      wanted.range = gap;
    }
  }
  return found;
}

int32_t carrying(Game& game, Body& body, OneString item) {
  const int index = index_by_name(game.scene.items, text_of(game, item.string));
  return index == nothing ? 0 : body.items[index];
}

void say(Game& game, Body& body, OneString line) {
  game.tell({Happening::Kind::said, &body, nullptr, text_of(game, line.string)});
}

struct SteerArguments {
  ruse_vec3 to;
  float speed;
  Strategy strategy;
  ruse_vec3 face;
};

void steer(Game& game, Body& body, SteerArguments arguments) {
  body.stride = {.to = to_point(arguments.to),
                 .face = to_point(arguments.face),
                 .speed = tamed(arguments.speed, 0, top_speed),
                 .strategy = std::clamp(arguments.strategy, Strategy::straight, Strategy::path_finding),
                 .until = game.state.now + stride_time,
                 .turns = to_point(arguments.face) != body.position};
}

struct AnimateArguments {
  int32_t animation;
  ruse_entity at;
  bool to_link;
};

bool animate(Game& game, Body& body, uint32_t ticket, AnimateArguments arguments) {
  return begin_animation(game, body, ticket, arguments.animation, game.find(arguments.at), arguments.to_link);
}

bool recover(Game& game, Body& body, uint32_t ticket, Nothing) { return begin_recovery(game, body, ticket); }

bool block(Game& game, Body& body, uint32_t ticket, Nothing) { return begin_block(game, body, ticket); }

bool use(Game& game, Body& body, uint32_t ticket, OneEntity thing) {
  return begin_use(game, body, ticket, game.find(thing.entity));
}

struct UseItemArguments {
  ruse_string item;
  ruse_entity at;
};

bool use_item(Game& game, Body& body, uint32_t ticket, UseItemArguments arguments) {
  return begin_item(game, body, ticket, text_of(game, arguments.item), game.find(arguments.at));
}

// ---- From those functions to callbacks ----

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

void end_activity(void* user, ruse_entity agent, uint32_t ticket, ruse_outcome /*outcome*/) {
  Body* body = static_cast<Game*>(user)->find(agent);
  if (body != nullptr && body->activity.ticket == ticket) body->activity = {};
}

template <auto implementation>
ruse_binding bind_action(Game& game, const char* name, const char* signature) {
  const auto callback = [](void* user, ruse_entity agent, uint32_t ticket, const void* arguments) {
    Game& called = *static_cast<Game*>(user);
    const bool begun = start(implementation, called, called.find(agent), ticket, arguments);
    return begun ? ruse_action_running() : ruse_action_fails_after(0);
  };
  return {.name = name, .signature = signature, .user = &game, .start = callback, .end = end_activity};
}

ruse_action_reply end_at_once(void*, ruse_entity, uint32_t, const void*) { return ruse_action_succeeds_after(0); }

}  // namespace

std::vector<ruse_binding> Arena::bindings() {
  Game& game = *game_;
  return {
      bind_function<position_of>(game, "position_of", "fn(entity) -> vec3"),
      bind_function<health_of>(game, "health_of", "fn(entity) -> float"),
      bind_function<is_hostile>(game, "is_hostile", "fn(entity) -> bool"),
      bind_function<can_see>(game, "can_see", "fn(entity) -> bool"),
      bind_function<container_of>(game, "container_of", "fn(entity) -> entity?"),
      bind_function<characters_within>(game, "characters_within", "fn(float) -> list<entity, 32>"),
      bind_function<nearest>(game, "nearest", "fn(string, float) -> entity?"),
      bind_function<carrying>(game, "carrying", "fn(string) -> int"),
      bind_function<say>(game, "say", "fn(string)"),
      bind_function<steer>(game, "steer", "fn(vec3, float, Strategy, vec3)"),
      bind_action<animate>(game, "Animate", "action(int, entity?, bool)"),
      bind_action<recover>(game, "Recover", "action()"),
      bind_action<block>(game, "Block", "action()"),
      bind_action<use>(game, "Use", "action(entity?)"),
      bind_action<use_item>(game, "UseItem", "action(string, entity?)"),
      // The arena has a real opponent.
      {.name = "Sparring", .signature = "action()", .start = end_at_once},
  };
}

}  // namespace ruse::arena
