#include "stdlib/arena/play/harm.h"

#include <algorithm>
#include <cmath>

namespace ruse::arena {
namespace {

constexpr float guard_half_arc = 70;
constexpr float share_through_guard = 0.2f;
constexpr float earshot = 10;

// Returns how much health was lost.
float hurt(Game& game, Body& victim, float damage, Body* attacker) {
  const float lost = std::min(damage, victim.health);
  victim.health -= lost;
  if (attacker != nullptr) attacker->damage_dealt += lost;
  if (lost > 0)
    game.minds.post(victim, "Damaged", {{"amount", lost}, {"by", attacker ? attacker->entity : RUSE_NO_ENTITY}});
  return lost;
}

void afflict(Game& game, Body& victim, int index, const Body& source) {
  const Effect& effect = game.scene.effects[index];
  Affliction& affliction = victim.afflictions[index];
  if (!affliction.active) affliction.next_pulse = game.state.now + RUSE_SECOND;
  affliction.active = true;
  affliction.until = game.state.now + effect.length;
  affliction.source = game.index_of(&source);
  if (!effect.event.empty()) game.minds.post(victim, effect.event.c_str(), {{"by", source.entity}});
  game.tell({Happening::Kind::affected, &victim, nullptr, effect.name});
}

void make_noise(Game& game, const Body& attacker, const Body& victim) {
  for (const Body& other : game.state.bodies) {
    if (&other == &attacker || &other == &victim || !other.present || other.is_bodiless) continue;
    if (distance(other.position, victim.position) <= earshot)
      game.minds.post(other, "Noise", {{"at", to_vec3(victim.position)}});
  }
}

}  // namespace

void land_blow(Game& game, Body& attacker, Body& victim, const Blow& blow, const std::string& what) {
  const bool guarded = victim.activity.kind == Activity::Kind::block &&
                       std::abs(bearing_to(victim, attacker.position)) <= guard_half_arc;
  const float lost = hurt(game, victim, guarded ? blow.damage * share_through_guard : blow.damage, &attacker);
  ++attacker.hits;
  game.minds.post(attacker, "Hit", {{"amount", lost}, {"whom", victim.entity}});
  game.tell({guarded ? Happening::Kind::blocked : Happening::Kind::hit, &attacker, &victim, what, lost});
  make_noise(game, attacker, victim);
  if (guarded || !victim.is_character()) return;
  if (blow.knockback > 0) victim.shove = heading(angle_of(victim.position - attacker.position)) * blow.knockback;
  if (blow.effect != nothing) afflict(game, victim, blow.effect, attacker);
}

void heal(Game& game, Body& body, float amount, const std::string& what) {
  const float gained = std::min(amount, body.full_health - body.health);
  if (gained <= 0 || body.health <= 0) return;
  body.health = std::min(body.health + gained, body.full_health);
  game.tell({Happening::Kind::healed, &body, nullptr, what, gained});
}

void suffer_effects(Game& game, Body& body) {
  for (size_t i = 0; i < body.afflictions.size(); ++i) {
    Affliction& affliction = body.afflictions[i];
    if (!affliction.active) continue;
    const Effect& effect = game.scene.effects[i];
    const ruse_time overdue = std::min(game.state.now, affliction.until) - affliction.next_pulse;
    const ruse_time pulses = overdue < 0 ? 0 : overdue / RUSE_SECOND + 1;
    affliction.next_pulse += pulses * RUSE_SECOND;
    const float damage = effect.damage * static_cast<float>(pulses);
    if (damage > 0) hurt(game, body, damage, game.at(affliction.source));
    if (damage < 0) heal(game, body, -damage, effect.name);
    affliction.active = game.state.now < affliction.until;
  }
}

}  // namespace ruse::arena
