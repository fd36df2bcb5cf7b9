#include "stdlib/arena/play/harm.h"

#include <algorithm>
#include <cmath>

#include "stdlib/arena/play/posture.h"

namespace ruse::arena {
namespace {

constexpr float guard_half_arc = 70;
constexpr float share_through_guard = 0.2f;
constexpr float earshot = 10;
constexpr ruse_time recoil_time = 500 * RUSE_MILLISECOND;
constexpr float staggered_damage_factor = 2;
// Of a blow's strain on posture. A guard takes all of it, and a deflection turns all of it back.
constexpr float share_of_strain_unguarded = 0.5f;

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

bool is_invulnerable(const Game& game, const Body& body) {
  const Activity& activity = body.activity;
  if (activity.is_spoiled) return false;
  if (activity.kind != Activity::Kind::animation) return activity.kind == Activity::Kind::evasion;
  const Animation& animation = game.scene.animation(activity.subject);
  const ruse_time played = game.state.now - activity.started;
  return played >= animation.invulnerable_from && played < animation.invulnerable_to;
}

bool meets(const Body& victim, Activity::Kind defence, const Body& attacker, const Blow& blow) {
  return victim.activity.kind == defence && !victim.activity.is_spoiled && !blow.unblockable &&
         std::abs(bearing_to(victim, attacker.position)) <= guard_half_arc;
}

float strain_of(const Blow& blow) { return blow.posture.value_or(blow.damage); }

void evade_blow(Game& game, Body& attacker, const Body& victim, const std::string& what) {
  ++attacker.misses;
  game.minds.post(attacker, "std.duels.Evaded", {{"by", victim.entity}});
  game.tell({Happening::Kind::evaded, &attacker, &victim, what});
}

void deflect_blow(Game& game, Body& attacker, const Body& victim, const Blow& blow, const std::string& what) {
  ++attacker.misses;
  game.minds.post(attacker, "std.duels.Deflected", {{"by", victim.entity}});
  game.minds.post(victim, "std.duels.Defended", {{"against", attacker.entity}, {"deflected", true}});
  game.tell({Happening::Kind::deflected, &attacker, &victim, what});
  make_noise(game, attacker, victim);
  // What was thrown does not shake the thrower.
  if (attacker.activity.kind != Activity::Kind::animation) return;
  spoil_activity(game, attacker, recoil_time);
  strain_posture(game, attacker, strain_of(blow), victim);
}

}  // namespace

void land_blow(Game& game, Body& attacker, Body& victim, const Blow& blow, const std::string& what) {
  if (is_invulnerable(game, victim)) return evade_blow(game, attacker, victim, what);
  if (meets(victim, Activity::Kind::deflection, attacker, blow))
    return deflect_blow(game, attacker, victim, blow, what);
  const bool guarded = meets(victim, Activity::Kind::block, attacker, blow);
  const float factor = guarded ? share_through_guard : is_staggered(game, victim) ? staggered_damage_factor : 1;
  const float lost = hurt(game, victim, blow.damage * factor, &attacker);
  ++attacker.hits;
  game.minds.post(attacker, "Hit", {{"amount", lost}, {"whom", victim.entity}});
  game.tell({guarded ? Happening::Kind::blocked : Happening::Kind::hit, &attacker, &victim, what, lost});
  make_noise(game, attacker, victim);
  if (guarded) {
    game.minds.post(attacker, "std.duels.Blocked", {{"by", victim.entity}});
    game.minds.post(victim, "std.duels.Defended", {{"against", attacker.entity}, {"deflected", false}});
  }
  strain_posture(game, victim, strain_of(blow) * (guarded ? 1 : share_of_strain_unguarded), attacker);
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
