#include "stdlib/arena/play/activities.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "stdlib/arena/play/harm.h"
#include "stdlib/arena/play/posture.h"
#include "stdlib/arena/play/walking.h"
#include "stdlib/arena/scene/rules.h"

namespace ruse::arena {
namespace {

constexpr float arms_reach = 2;
constexpr ruse_time longest_defence = 3600 * RUSE_SECOND;

void report_unknown(const Game& game, const Body& body, const std::string& what) {
  game.tell({Happening::Kind::unknown, &body, nullptr, what + ", which the scene does not describe"});
}

void finish(Game& game, Body& body, bool succeeded) {
  ruse_action_finish(game.minds.world(), body.entity, std::exchange(body.activity, {}).ticket, succeeded);
}

bool begin(Game& game, Body& body, Activity activity, ruse_time length) {
  if (is_staggered(game, body)) return false;
  if (body.activity.kind != Activity::Kind::none) finish(game, body, false);
  activity.started = game.state.now;
  activity.ends = length == RUSE_NEVER ? RUSE_NEVER : game.state.now + length;
  body.activity = std::move(activity);
  body.recovery = 0;
  return true;
}

bool is_within(const Game& game, const Body& body, const Body& other, float range) {
  return distance(body.position, other.position) <= range && game.ground.can_see(body.position, other.position);
}

std::string name_of(const Animation& animation, int32_t id) {
  return animation.name.empty() ? std::to_string(id) : animation.name;
}

// Friends and containers are hit only by a blow that is aimed at them.
bool can_be_struck(const Game& game, const Body& attacker, const Body& other) {
  if (&other == &attacker || !other.present || other.inside != nothing || other.health <= 0 || other.is_bodiless)
    return false;
  const bool aimed = attacker.activity.aim == game.index_of(&other);
  if (!other.is_character()) return aimed && game.scene.things[other.thing].container;
  return aimed || !are_friends(attacker, other);
}

bool is_in_arc(const Body& attacker, const Body& other, float arc) {
  const float apparent_half_width = angle_of({distance(attacker.position, other.position), other.radius});
  return std::abs(bearing_to(attacker, other.position)) <= arc / 2 + apparent_half_width;
}

void swing(Game& game, Body& body, const Animation& animation) {
  std::vector<int32_t>& struck = body.activity.struck;
  for (Body& other : game.state.bodies) {
    const int32_t index = game.index_of(&other);
    if (!can_be_struck(game, body, other) || std::find(struck.begin(), struck.end(), index) != struck.end()) continue;
    if (!is_within(game, body, other, animation.reach) || !is_in_arc(body, other, animation.arc)) continue;
    struck.push_back(index);
    // The blow that breaks a container is spent on it.
    for (const Body& hider : game.state.bodies) {
      if (hider.inside == index) struck.push_back(game.index_of(&hider));
    }
    land_blow(game, body, other, animation.blow, name_of(animation, body.activity.subject));
  }
}

void miss(Game& game, Body& body, std::string what) {
  ++body.misses;
  game.tell({Happening::Kind::missed, &body, game.at(body.activity.aim), std::move(what)});
}

// Plays all that lies after `from` and up to `to`, so that a low tick rate skips nothing.
void play_animation(Game& game, Body& body, ruse_time from, ruse_time to) {
  const Activity& activity = body.activity;
  const Animation& animation = game.scene.animation(activity.subject);
  const auto seconds_before = [&](ruse_time moment) {
    return in_seconds(std::min(to, moment) - std::clamp<ruse_time>(from, 0, moment));
  };

  if (const Body* aim = game.at(activity.aim)) turn_towards(body, aim->position, seconds_before(animation.aims_until));
  if (animation.lunge > 0 && animation.hit_from > 0) {
    const float share = seconds_before(animation.hit_from) / in_seconds(animation.hit_from);
    advance(game, body, heading(body.facing) * (animation.lunge * share));
  }
  for (const Signal& signal : animation.signals) {
    if (from < signal.at && signal.at <= to) game.minds.post(body, "Signal", {{"id", signal.id}});
  }
  if (animation.blow.is_harmless() || to < animation.hit_from || from >= animation.hit_to) return;
  swing(game, body, animation);
  if (to >= animation.hit_to && activity.struck.empty()) {
    game.minds.post(body, "Missed", {{"animation", activity.subject}});
    miss(game, body, name_of(animation, activity.subject));
  }
}

bool complete_use(Game& game, Body& body) {
  Body* used = game.at(body.activity.aim);
  if (used == nullptr || used->is_character() || used->health <= 0 || !is_within(game, body, *used, arms_reach))
    return false;
  const Thing& thing = game.scene.things[used->thing];
  if (thing.container) {
    body.inside = body.activity.aim;
    body.position = used->position;
    game.tell({Happening::Kind::hid, &body, used});
    return true;
  }
  if (body.activity.kind == Activity::Kind::use) used->health = 0;
  if (thing.item != nothing) ++body.items[thing.item];
  game.tell({Happening::Kind::used, &body, used, used->name});
  heal(game, body, thing.heal, used->name);
  return true;
}

void complete_item(Game& game, Body& body) {
  const Item& item = game.scene.items[body.activity.subject];
  --body.items[body.activity.subject];
  game.tell({Happening::Kind::used, &body, nullptr, item.name});
  heal(game, body, item.heal, item.name);
  if (item.blow.is_harmless()) return;
  Body* aim = game.at(body.activity.aim);
  if (aim != nullptr && can_be_struck(game, body, *aim) && is_within(game, body, *aim, item.range)) {
    land_blow(game, body, *aim, item.blow, item.name);
  } else {
    miss(game, body, item.name);
  }
}

}  // namespace

bool begin_animation(Game& game, Body& body, uint32_t ticket, int32_t id, Body* aim, bool to_link) {
  const Animation& animation = game.scene.animation(id);
  if (animation.name.empty()) report_unknown(game, body, "animation " + std::to_string(id));
  const ruse_time length = to_link ? animation.link : animation.length;
  if (!begin(game, body, {Activity::Kind::animation, ticket, id, game.index_of(aim)}, length)) return false;
  if (to_link) body.recovery = animation.length - animation.link;
  if (animation.blow.is_harmless()) return true;
  body.inside = nothing;
  if (aim != nullptr) game.minds.post(*aim, "Threatened", {{"by", body.entity}});
  return true;
}

bool begin_recovery(Game& game, Body& body, uint32_t ticket) {
  return begin(game, body, {Activity::Kind::recovery, ticket}, body.recovery);
}

bool begin_block(Game& game, Body& body, uint32_t ticket) {
  return begin(game, body, {Activity::Kind::block, ticket}, RUSE_NEVER);
}

bool begin_defence(Game& game, Body& body, uint32_t ticket, Activity::Kind kind, ruse_time length) {
  return begin(game, body, {kind, ticket}, std::clamp<ruse_time>(length, 0, longest_defence));
}

bool begin_use(Game& game, Body& body, uint32_t ticket, Body* thing, Activity::Kind kind) {
  if (thing == nullptr || thing->is_character() || !is_within(game, body, *thing, arms_reach)) return false;
  return begin(game, body, {kind, ticket, 0, game.index_of(thing)}, game.scene.things[thing->thing].length);
}

bool begin_item(Game& game, Body& body, uint32_t ticket, const std::string& item, Body* aim) {
  const int index = index_by_name(game.scene.items, item);
  if (index == nothing) report_unknown(game, body, "item " + item);
  if (index == nothing || body.items[index] <= 0) return false;
  if (!begin(game, body, {Activity::Kind::item, ticket, index, game.index_of(aim)}, game.scene.items[index].length))
    return false;
  for (const Body& other : game.state.bodies) {
    if (other.present && game.minds.target_of(other) == body.entity) game.minds.post(other, "UsedItem");
  }
  return true;
}

void perform(Game& game, Body& body) {
  Activity& activity = body.activity;
  if (activity.kind == Activity::Kind::none) return;
  const ruse_time played = std::min(game.state.now, activity.ends) - activity.started;
  if (activity.kind == Activity::Kind::animation && !activity.is_spoiled)
    play_animation(game, body, activity.played, played);
  activity.played = played;
  if (game.state.now < activity.ends) return;
  if (activity.is_spoiled) return finish(game, body, false);
  if (activity.kind == Activity::Kind::item) complete_item(game, body);
  const bool uses_a_thing = activity.kind == Activity::Kind::use || activity.kind == Activity::Kind::operation;
  finish(game, body, !uses_a_thing || complete_use(game, body));
}

}  // namespace ruse::arena
