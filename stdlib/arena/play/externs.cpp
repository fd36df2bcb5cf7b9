// The standard library's externs, as the runtime calls them. Each struct of arguments mirrors a declaration in std/.
#include <algorithm>
#include <cmath>

#include "stdlib/arena/play/activities.h"
#include "stdlib/arena/play/binding.h"
#include "stdlib/arena/play/noticing.h"
#include "stdlib/arena/play/posture.h"
#include "stdlib/arena/scene/rules.h"
#include "stdlib/arena/space/jump_points.h"

namespace ruse::arena {
namespace {

// As `stride_time` in std.movement.
constexpr ruse_time stride_time = 100 * RUSE_MILLISECOND;
constexpr float top_speed = 100;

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

Entities<32> characters_within(Game& game, Body& body, float range) {
  return nearest_bodies<32>(game, body, range,
                            [&](const Body& other) { return &other != &body && is_in_the_open(other); });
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

bool is_of_kind(const Game& game, const Body& body, const std::string& kind) {
  return body.present && !body.is_character() && game.scene.things[body.thing].kind == kind;
}

ruse_entity nearest(Game& game, Body& body, NearestArguments wanted) {
  const std::string kind = text_of(game, wanted.kind);
  check_spelling(game, body, kind);
  const std::vector<ruse_entity> set_aside = game.minds.set_aside_by(body);
  ruse_entity found = RUSE_NO_ENTITY;
  for (const Body& other : game.state.bodies) {
    if (!is_of_kind(game, other, kind) || std::ranges::count(set_aside, other.entity) > 0) continue;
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
  return begin_use(game, body, ticket, game.find(thing.entity), Activity::Kind::use);
}

struct UseItemArguments {
  ruse_string item;
  ruse_entity at;
};

bool use_item(Game& game, Body& body, uint32_t ticket, UseItemArguments arguments) {
  return begin_item(game, body, ticket, text_of(game, arguments.item), game.find(arguments.at));
}

// ---- std.positions ----

struct OnePlace {
  ruse_vec3 place;
};
struct TwoPlaces {
  ruse_vec3 from;
  ruse_vec3 to;
};

bool can_stand_at(Game& game, Body& body, OnePlace wanted) {
  const Point place = to_point(wanted.place);
  return game.ground.can_stand(place) && std::ranges::none_of(game.state.bodies, [&](const Body& other) {
           return &other != &body && is_in_the_open(other) &&
                  distance(other.position, place) < body.radius + other.radius;
         });
}

bool has_line(Game& game, Body&, TwoPlaces line) { return game.ground.can_see(to_point(line.from), to_point(line.to)); }

float walk_length(Game& game, Body& body, OnePlace wanted) {
  const Point place = to_point(wanted.place);
  if (game.ground.can_walk(body.position, place)) return distance(body.position, place);
  const std::vector<Cell> path = find_path(game.ground, cell_of(body.position), cell_of(place));
  if (path.empty()) return -1;
  float metres = 0;
  Point from = body.position;
  for (size_t i = 1; i + 1 < path.size(); ++i) {
    metres += distance(from, centre_of(path[i]));
    from = centre_of(path[i]);
  }
  return metres + distance(from, place);
}

// ---- std.perception ----

float visibility_of(Game& game, Body&, OneEntity thing) {
  const Body* other = game.find(thing.entity);
  return other ? visibility(game, *other) : 0;
}

float loudness_of(Game& game, Body& body, OneEntity thing) {
  const Body* other = game.find(thing.entity);
  return other ? loudness(game, *other, body.position) : 0;
}

// ---- std.smart_objects ----

Entities<16> free_objects(Game& game, Body& body, NearestArguments wanted) {
  const std::string kind = text_of(game, wanted.kind);
  check_spelling(game, body, kind);
  return nearest_bodies<16>(game, body, wanted.range, [&](const Body& other) {
    return is_of_kind(game, other, kind) && has_place_at(game, body, other);
  });
}

bool reserve(Game& game, Body& body, uint32_t ticket, OneEntity thing) {
  return begin_reservation(game, body, ticket, game.find(thing.entity));
}

bool operate(Game& game, Body& body, uint32_t ticket, OneEntity thing) {
  return begin_use(game, body, ticket, game.find(thing.entity), Activity::Kind::operation);
}

// ---- std.duels ----

float posture_of(Game& game, Body&, OneEntity thing) {
  const Body* other = game.find(thing.entity);
  return other ? posture_share(*other) : 1;
}

ruse_time time_to_blow(Game& game, Body&, OneEntity thing) {
  const Body* other = game.find(thing.entity);
  if (other == nullptr || other->activity.kind != Activity::Kind::animation) return 0;
  const Animation& animation = game.scene.animation(other->activity.subject);
  if (animation.blow.is_harmless()) return 0;
  return std::max<ruse_time>(0, other->activity.started + animation.hit_from - game.state.now);
}

bool deflect(Game& game, Body& body, uint32_t ticket, ruse_time length) {
  return begin_defence(game, body, ticket, Activity::Kind::deflection, length);
}

bool evade(Game& game, Body& body, uint32_t ticket, ruse_time length) {
  return begin_defence(game, body, ticket, Activity::Kind::evasion, length);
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
      // These go by their full names, so a script's own extern with one of these names keeps its stand-in.
      bind_function<can_stand_at>(game, "std.positions.can_stand_at", "fn(vec3) -> bool"),
      bind_function<has_line>(game, "std.positions.has_line", "fn(vec3, vec3) -> bool"),
      bind_function<walk_length>(game, "std.positions.walk_length", "fn(vec3) -> float"),
      bind_function<visibility_of>(game, "std.perception.visibility_of", "fn(entity) -> float"),
      bind_function<loudness_of>(game, "std.perception.loudness_of", "fn(entity) -> float"),
      bind_function<free_objects>(game, "std.smart_objects.free_objects", "fn(string, float) -> list<entity, 16>"),
      bind_action<reserve>(game, "std.smart_objects.Reserve", "action(entity?)"),
      bind_action<operate>(game, "std.smart_objects.Operate", "action(entity?)"),
      bind_function<posture_of>(game, "std.duels.posture_of", "fn(entity) -> float"),
      bind_function<time_to_blow>(game, "std.duels.time_to_blow", "fn(entity) -> time"),
      bind_action<deflect>(game, "std.duels.Deflect", "action(time)"),
      bind_action<evade>(game, "std.duels.Evade", "action(time)"),
      // The arena has a real opponent.
      {.name = "Sparring", .signature = "action()", .start = end_at_once},
  };
}

}  // namespace ruse::arena
