#include "stdlib/arena/play/minds.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "stdlib/arena/play/binding.h"
#include "stdlib/arena/play/game.h"
#include "stdlib/arena/play/posture.h"

namespace ruse::arena {
namespace {

// What `distance` reads with no target: beyond any arena.
constexpr float distance_to_nobody = 1000;

// Other modules may have keys of the same name, which must not take the place of the sense.
ruse_key find_sense(const ruse_program* program, const char* name) {
  const auto is_sense = [&](ruse_key key) {
    ruse_key_info info;
    return ruse_key_describe(program, key, &info) && info.kind == RUSE_KEY_SENSE;
  };
  for (const char* module : {"std.world.", "std.movement."}) {
    if (const ruse_key key = ruse_key_find(program, (module + std::string(name)).c_str()); is_sense(key)) return key;
  }
  ruse_agent_type_info info;
  for (ruse_agent_type type = 0; ruse_agent_type_describe(program, type, &info); ++type) {
    if (const ruse_key key = ruse_agent_type_key(program, type, name); is_sense(key)) return key;
  }
  return RUSE_NOT_FOUND;
}

bool fits(const ruse_program* program, ruse_type type, const Minds::Field& field) {
  constexpr std::array kinds{RUSE_TYPE_INT, RUSE_TYPE_FLOAT, RUSE_TYPE_VEC3, RUSE_TYPE_ENTITY, RUSE_TYPE_BOOL};
  const ruse_type_kind kind = kinds[field.value.index()];
  ruse_type_info info;
  ruse_type_describe(program, type, &info);
  // Of the optionals, only `entity?` is laid out as what it holds.
  if (info.kind == RUSE_TYPE_OPTIONAL && kind == RUSE_TYPE_ENTITY) ruse_type_describe(program, info.element, &info);
  return info.kind == kind;
}

}  // namespace

void Minds::attach(ruse_world* world, const Scene& scene) {
  world_ = world;
  const ruse_program* program = ruse_world_program(world);
  const auto sense = [&](const char* name) { return find_sense(program, name); };
  target_ = ruse_key_find(program, "target");
  library_target_ = ruse_key_find(program, "std.world.target");
  set_aside_ = ruse_key_find(program, "std.setbacks.things");
  retry_at_ = ruse_key_find(program, "std.setbacks.retry_at");
  senses_ = {.position = sense("position"),
             .facing = sense("facing"),
             .home = sense("home"),
             .health = sense("health"),
             .distance = sense("distance"),
             .bearing = sense("bearing"),
             .in_sight = sense("in_sight"),
             .blocked = sense("blocked"),
             .posture = ruse_key_find(program, "std.duels.posture"),
             .staggered = ruse_key_find(program, "std.duels.staggered")};
  effect_senses_.clear();
  for (const Effect& effect : scene.effects) effect_senses_.push_back(sense(effect.sense.c_str()));
}

void Minds::post(const Body& body, const char* event, std::initializer_list<Field> fields) const {
  const ruse_program* program = ruse_world_program(world_);
  const ruse_event index = ruse_event_find(program, event);
  ruse_event_info info;
  ruse_agent_info agent;
  if (!ruse_event_describe(program, index, &info) || !ruse_agent_describe(world_, body.entity, &agent)) return;

  ruse_type_info type;
  ruse_type_describe(program, info.fields, &type);
  std::vector<char> bytes(type.size);
  ruse_member_info member;
  for (uint32_t i = 0; ruse_member_describe(program, info.fields, i, &member); ++i) {
    for (const Field& field : fields) {
      if (field.name != member.name || !fits(program, member.type, field)) continue;
      std::visit([&](auto value) { std::memcpy(&bytes[member.offset], &value, sizeof value); }, field.value);
    }
  }
  ruse_event_post(world_, body.entity, index, bytes.data(), bytes.size());
}

bool Minds::is_running(const Body& body) const {
  ruse_agent_info agent;
  if (!ruse_agent_describe(world_, body.entity, &agent) || agent.faulted) return false;
  bool found = false;
  ruse_agent_inspect(
      world_, body.entity, [](void* user, const ruse_node*) { *static_cast<bool*>(user) = true; }, &found);
  return found;
}

uint32_t Minds::period_of(const Body& body) const {
  ruse_agent_info agent;
  return ruse_agent_describe(world_, body.entity, &agent) ? agent.period : 1;
}

std::vector<ruse_entity> Minds::set_aside_by(const Body& body) const {
  ruse_time retry_at = 0;
  Entities<16> things{};
  if (retry_at_ == RUSE_NOT_FOUND || ruse_key_get_time(world_, body.entity, retry_at_, &retry_at) != RUSE_OK ||
      ruse_agent_now(world_, body.entity) >= retry_at ||
      ruse_key_read(world_, body.entity, set_aside_, &things, sizeof things) != RUSE_OK)
    return {};
  return {things.items.begin(), things.items.begin() + std::clamp<int32_t>(things.count, 0, things.items.size())};
}

ruse_entity Minds::target_of(const Body& body) const {
  ruse_entity target = RUSE_NO_ENTITY;
  // The short name is refused for an agent that carries another module's `target` beside the library's.
  for (const ruse_key key : {target_, library_target_}) {
    if (key != RUSE_NOT_FOUND && ruse_key_get_entity(world_, body.entity, key, &target) == RUSE_OK) break;
  }
  return target;
}

bool Minds::writes(ruse_key key) const {
  const auto own = std::bit_cast<std::array<ruse_key, sizeof(Senses) / sizeof(ruse_key)>>(senses_);
  return std::count(own.begin(), own.end(), key) + std::count(effect_senses_.begin(), effect_senses_.end(), key) > 0;
}

void Minds::write_senses(Game& game, const Body& body) const {
  ruse_agent_info agent;
  if (!ruse_agent_describe(world_, body.entity, &agent)) return;
  const auto write = [&](auto set, ruse_key sense, auto value) {
    if (sense != RUSE_NOT_FOUND) set(world_, body.entity, sense, value);
  };
  write(ruse_key_set_vec3, senses_.position, to_vec3(body.position));
  write(ruse_key_set_vec3, senses_.home, to_vec3(body.home));
  write(ruse_key_set_float, senses_.facing, body.facing);
  write(ruse_key_set_float, senses_.health, body.health / body.full_health);
  write(ruse_key_set_bool, senses_.blocked, body.blocked);
  write(ruse_key_set_float, senses_.posture, posture_share(body));
  write(ruse_key_set_bool, senses_.staggered, is_staggered(game, body));

  const Body* target = game.find(target_of(body));
  write(ruse_key_set_float, senses_.distance, target ? distance(body.position, target->position) : distance_to_nobody);
  write(ruse_key_set_float, senses_.bearing, target ? bearing_to(body, target->position) : 0.0f);
  write(ruse_key_set_bool, senses_.in_sight, target && game.ground.can_see(body.position, target->position));

  for (const ruse_key sense : effect_senses_) {
    bool holds = false;  // several effects may share a sense
    for (size_t i = 0; i < effect_senses_.size(); ++i)
      holds |= effect_senses_[i] == sense && body.afflictions[i].active;
    write(ruse_key_set_bool, sense, holds);
  }
}

}  // namespace ruse::arena
