#include "bench/host/externs.h"

#include <bit>
#include <type_traits>

#include "bench/host/battle.h"

namespace ruse::bench {

// These do as little as a game could, so that the time of a tick is Ruse's.
struct Externs {
  using Body = Battle::Body;

  struct Nothing {};
  struct Characters {
    int32_t count;
    ruse_entity items[32];
  };
  struct Stride {
    ruse_vec3 to;
    float speed;
    int32_t strategy;
    ruse_vec3 face;
  };
  struct Fire {
    int32_t projectile;
    ruse_entity at;
    bool steered;
  };
  struct Animation {
    int32_t id;
    ruse_entity at;
    bool to_link;
  };
  // For the checksum. Animations and projectiles go by their ids, which are higher.
  enum Deed : uint8_t { spoke, recovered, blocked, used, ended };

  static void position_of(Battle& battle, Body& /*body*/, const ruse_entity& thing, ruse_vec3* result) {
    *result = *battle.thing(thing).position;
  }
  static void health_of(Battle& battle, Body& /*body*/, const ruse_entity& thing, float* result) {
    const Body* other = battle.thing(thing).body;
    *result = other != nullptr ? other->health : 1;
  }
  static void is_hostile(Battle& battle, Body& /*body*/, const ruse_entity& thing, bool* result) {
    *result = battle.thing(thing).hostile;
  }
  static void can_see(Battle& /*battle*/, Body& body, const Nothing& /*thing*/, bool* result) {
    *result = body.distance < 25;
  }
  static void container_of(Battle& /*battle*/, Body& /*body*/, const Nothing& /*thing*/, ruse_entity* result) {
    *result = RUSE_NO_ENTITY;
  }
  // The next of the team, and the foe if it is in range.
  static void characters_within(Battle& battle, Body& body, const float& range, Characters* result) {
    const Battle::Team& team = battle.teams_[body.team];
    const size_t next = team.first_body + (&body - battle.bodies_.data() + 1) % battle.agents_per_type_;
    result->count = 0;
    result->items[result->count++] = battle.bodies_[next].agent;
    if (body.distance <= range) result->items[result->count++] = team.foe;
  }
  static void nearest(Battle& battle, Body& body, const Nothing& /*kind*/, ruse_entity* result) {
    *result = battle.teams_[body.team].food;
  }
  static void carrying(Battle& /*battle*/, Body& /*body*/, const Nothing& /*item*/, int32_t* result) { *result = 1; }
  static void say(Battle& battle, Body& body, const Nothing& /*line*/, void* /*result*/) { battle.note(body, spoke); }
  static void steer(Battle& battle, Body& body, const Stride& stride, void* /*result*/) {
    constexpr int stride_frames = 7;
    body.destination = stride.to;
    body.focus = stride.face;
    body.speed = stride.speed;
    body.stride_end = battle.frame_ + stride_frames;
    battle.note(body, std::bit_cast<uint32_t>(stride.to.x + stride.to.y + stride.speed));
  }
  static void fire(Battle& battle, Body& body, const Fire& shot, void* /*result*/) {
    const auto frames = static_cast<int>(30 + battle.note(body, shot.projectile) % 32);
    battle.shots_.push_back({&body, frames, shot.steered});
  }

  // The deed's hash says how much longer than `frames` it takes, and whether it fails, as 1 in 20 does.
  static void perform(Battle& battle, Body& body, uint32_t ticket, uint32_t deed, int frames, bool strikes = false) {
    const uint64_t hash = battle.note(body, deed);
    battle.due_in(frames + static_cast<int>(hash % 16))
        .finishes.push_back({&body, ticket, hash / 16 % 20 != 0, strikes});
  }
  static void animate(Battle& battle, Body& body, uint32_t ticket, const Animation& animation) {
    perform(battle, body, ticket, animation.id, animation.to_link ? 28 : 52, animation.at != RUSE_NO_ENTITY);
  }
  static void recover(Battle& battle, Body& body, uint32_t ticket, const Nothing& /*arguments*/) {
    perform(battle, body, ticket, recovered, 16);
  }
  static void use(Battle& battle, Body& body, uint32_t ticket, const Nothing& /*thing*/) {
    perform(battle, body, ticket, used, 52);
  }
  // It lasts until the script cuts it short.
  static void block(Battle& battle, Body& body, uint32_t /*ticket*/, const Nothing& /*arguments*/) {
    battle.note(body, blocked);
  }
  static void end(void* user, ruse_entity agent, uint32_t ticket, ruse_outcome outcome) {
    Battle& battle = *static_cast<Battle*>(user);
    Body& body = *battle.thing(agent).body;
    if (outcome == RUSE_OUTCOME_ABORTED) body.aborted_ticket = ticket;
    battle.note(body, ended + static_cast<uint32_t>(outcome));
  }

  template <class Arguments, class Result>
  static void call(void (*function)(Battle&, Body&, const Arguments&, Result*), void* user, ruse_entity agent,
                   const void* arguments, void* result) {
    Battle& battle = *static_cast<Battle*>(user);
    function(battle, *battle.thing(agent).body, read<Arguments>(arguments), static_cast<Result*>(result));
  }
  template <class Arguments>
  static void call(void (*start)(Battle&, Body&, uint32_t, const Arguments&), void* user, ruse_entity agent,
                   uint32_t ticket, const void* arguments) {
    Battle& battle = *static_cast<Battle*>(user);
    start(battle, *battle.thing(agent).body, ticket, read<Arguments>(arguments));
  }
  // The pointer may be null if there are no arguments.
  template <class Arguments>
  static Arguments read(const void* arguments) {
    if constexpr (std::is_empty_v<Arguments>) return {};
    return *static_cast<const Arguments*>(arguments);
  }

  template <auto function>
  static ruse_binding bind_function(Battle& battle, const char* name, const char* signature) {
    return {.name = name,
            .signature = signature,
            .user = &battle,
            .function = [](void* user, ruse_entity agent, const void* arguments, void* result) {
              call(function, user, agent, arguments, result);
            }};
  }
  template <auto start>
  static ruse_binding bind_action(Battle& battle, const char* name, const char* signature) {
    return {.name = name,
            .signature = signature,
            .user = &battle,
            .start =
                [](void* user, ruse_entity agent, uint32_t ticket, const void* arguments) {
                  call(start, user, agent, ticket, arguments);
                  return ruse_action_running();
                },
            .end = end};
  }

  static std::vector<ruse_binding> bind_all(Battle& battle) {
    return {bind_function<position_of>(battle, "position_of", "fn(entity) -> vec3"),
            bind_function<health_of>(battle, "health_of", "fn(entity) -> float"),
            bind_function<is_hostile>(battle, "is_hostile", "fn(entity) -> bool"),
            bind_function<can_see>(battle, "can_see", "fn(entity) -> bool"),
            bind_function<container_of>(battle, "container_of", "fn(entity) -> entity?"),
            bind_function<characters_within>(battle, "characters_within", "fn(float) -> list<entity, 32>"),
            bind_function<nearest>(battle, "nearest", "fn(string, float) -> entity?"),
            bind_function<carrying>(battle, "carrying", "fn(string) -> int"),
            bind_function<say>(battle, "say", "fn(string)"),
            bind_function<steer>(battle, "steer", "fn(vec3, float, enum, vec3)"),
            bind_function<fire>(battle, "fire", "fn(int, entity?, bool)"),
            bind_action<animate>(battle, "Animate", "action(int, entity?, bool)"),
            bind_action<recover>(battle, "Recover", "action()"),
            bind_action<block>(battle, "Block", "action()"),
            bind_action<use>(battle, "Use", "action(entity?)"),
            bind_action<use>(battle, "UseItem", "action(string, entity?)")};
  }
};

std::vector<ruse_binding> bind_externs(Battle& battle) { return Externs::bind_all(battle); }

}  // namespace ruse::bench
