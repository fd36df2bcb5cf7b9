#include "bench/host/battle.h"

#include <algorithm>
#include <cmath>

#include "bench/game/game.h"
#include "bench/host/externs.h"

namespace ruse::bench {
namespace {

constexpr float degrees_per_radian = 57.29578F;
constexpr ruse_vec3 food_position{2, 2, 0};

struct Blow {
  float amount;
  ruse_entity other;
};

float distance_between(ruse_vec3 from, ruse_vec3 to) { return std::hypot(to.x - from.x, to.y - from.y); }
float angle_between(ruse_vec3 from, ruse_vec3 to) {
  return std::atan2(to.y - from.y, to.x - from.x) * degrees_per_radian;
}
float wrapped(float degrees) { return std::remainder(degrees, 360.0F); }

ruse_world_def with_bindings(const std::vector<ruse_binding>& bindings) {
  ruse_world_def def = ruse_world_def_default();
  def.bindings = bindings.data();
  def.binding_count = bindings.size();
  def.unbound = RUSE_UNBOUND_REFUSED;
  return def;
}

}  // namespace

Battle::Battle(const Program& program, uint32_t agents_per_type)
    : world_(program, with_bindings(bind_externs(*this))), agents_per_type_(agents_per_type) {
  const auto key = [&](const char* name) { return ruse_key_find(program.get(), name); };
  keys_ = {key("position"), key("facing"), key("distance"), key("bearing"), key("health")};
  const auto event = [&](const char* name) { return ruse_event_find(program.get(), name); };
  events_ = {event("Damaged"),    event("Burning"), event("UsedItem"), event("Noise"),
             event("Threatened"), event("Parried"), event("Hit"),      event("Launched")};

  uint32_t type_count = 0;
  for (ruse_agent_type_info info; ruse_agent_type_describe(program.get(), type_count, &info);) ++type_count;
  // Things point into these two, so they never grow again.
  bodies_.resize(size_t{type_count} * agents_per_type);
  foe_positions_.resize(type_count);
  for (uint32_t type = 0; type < type_count; ++type) {
    teams_.push_back({spawn_thing({.position = &foe_positions_[type], .hostile = true}),
                      spawn_thing({.position = &food_position}), type * agents_per_type});
    for (uint32_t member = 0; member < agents_per_type; ++member) {
      Body& body = bodies_[type * agents_per_type + member];
      body.team = type;
      body.position = {static_cast<float>(random_() % 200) / 10 - 10, static_cast<float>(random_() % 200) / 10 - 10, 0};
      world_.check(ruse_agent_spawn(world_.get(), type, static_cast<int32_t>(type), &body.agent));
      things_.resize(std::max<size_t>(things_.size(), ruse_entity_index(body.agent) + 1));
      thing(body.agent) = {.position = &body.position, .body = &body};
    }
  }
}

ruse_entity Battle::spawn_thing(Thing description) {
  ruse_entity entity = RUSE_NO_ENTITY;
  world_.check(ruse_entity_spawn(world_.get(), &entity));
  things_.resize(std::max<size_t>(things_.size(), ruse_entity_index(entity) + 1));
  thing(entity) = description;
  return entity;
}

void Battle::simulate() {
  constexpr float degrees_per_frame = 6;
  // Each foe walks a figure of eight.
  for (size_t team = 0; team < teams_.size(); ++team) {
    const float phase = static_cast<float>(frame_) / 300 + static_cast<float>(team);
    foe_positions_[team] = {7 * std::sin(phase), 3 * std::sin(2 * phase), 0};
  }
  for (Body& body : bodies_) {
    const float old_facing = body.facing;
    if (frame_ < body.stride_end) {
      const float gap = distance_between(body.position, body.destination);
      const float share = gap > 0 ? std::min(1.0F, body.speed / ticks_per_second / gap) : 0;
      body.position.x += (body.destination.x - body.position.x) * share;
      body.position.y += (body.destination.y - body.position.y) * share;
      const float turn = wrapped(angle_between(body.position, body.focus) - body.facing);
      body.facing = wrapped(body.facing + std::clamp(turn, -degrees_per_frame, degrees_per_frame));
    }
    body.turned = body.facing != old_facing;
    body.distance = distance_between(body.position, foe_positions_[body.team]);
    body.bearing = wrapped(angle_between(body.position, foe_positions_[body.team]) - body.facing);
  }
}

// The measured parts are never inlined, so that callgrind can count each.
[[gnu::noinline]] void Battle::set_senses() {
  ruse_world* world = world_.get();
  for (Body& body : bodies_) {
    world_.check(ruse_key_set_vec3(world, body.agent, keys_.position, body.position));
    world_.check(ruse_key_set_float(world, body.agent, keys_.distance, body.distance));
    world_.check(ruse_key_set_float(world, body.agent, keys_.bearing, body.bearing));
    if (body.turned) world_.check(ruse_key_set_float(world, body.agent, keys_.facing, body.facing));
    if (body.hurt) world_.check(ruse_key_set_float(world, body.agent, keys_.health, body.health));
    body.hurt = false;
  }
}

template <class Fields>
void Battle::post(const Body& body, ruse_event event, const Fields& fields) {
  world_.check(ruse_event_post(world_.get(), body.agent, event, &fields, sizeof(fields)));
}

void Battle::post_foes_deed() {
  Body& body = bodies_[random_() % bodies_.size()];
  const ruse_entity foe = teams_[body.team].foe;
  const auto post_bare = [&](ruse_event event) {
    world_.check(ruse_event_post(world_.get(), body.agent, event, nullptr, 0));
  };
  switch (random_() % 10) {
    case 0: return post_bare(events_.burning);
    case 1: return post_bare(events_.used_item);
    case 2: return post_bare(events_.parried);
    case 3: return post(body, events_.noise, foe_positions_[body.team]);
    case 4:
    case 5: return post(body, events_.threatened, foe);
    default:
      const auto amount = static_cast<float>(10 + random_() % 30);
      // Nobody dies, so that the number of agents stays as it is.
      body.health = body.health > amount / 100 ? body.health - amount / 100 : 1;
      body.hurt = true;
      return post(body, events_.damaged, Blow{amount, foe});
  }
}

[[gnu::noinline]] void Battle::deliver_news() {
  constexpr size_t agents_per_deed = 200;
  constexpr float reach = 3;
  Due& due = due_in(0);
  for (const Finish& finish : due.finishes) {
    const Body& body = *finish.body;
    if (body.aborted_ticket == finish.ticket) continue;
    world_.check(ruse_action_finish(world_.get(), body.agent, finish.ticket, finish.succeeds));
    if (finish.strikes && body.distance < reach) post(body, events_.hit, Blow{10, teams_[body.team].foe});
  }
  due.finishes.clear();

  for (const ruse_entity projectile : due.projectiles) world_.check(ruse_entity_destroy(world_.get(), projectile));
  due.projectiles.clear();
  // Scripts learn only of the projectiles that they steer.
  for (const Shot& shot : shots_) {
    const ruse_entity projectile = spawn_thing({.position = &shot.body->position});
    due_in(shot.frames).projectiles.push_back(projectile);
    if (shot.steered) post(*shot.body, events_.launched, projectile);
  }
  shots_.clear();

  for (size_t agents = 0; agents < bodies_.size(); agents += agents_per_deed) post_foes_deed();
}

[[gnu::noinline]] void Battle::tick() {
  world_.tick(frame_);
  ++frame_;
}

}  // namespace ruse::bench
