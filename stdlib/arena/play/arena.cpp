#include "ruse/arena.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "stdlib/arena/play/activities.h"
#include "stdlib/arena/play/casting.h"
#include "stdlib/arena/play/harm.h"
#include "stdlib/arena/play/posture.h"
#include "stdlib/arena/play/reservations.h"
#include "stdlib/arena/play/spawning.h"
#include "stdlib/arena/play/walking.h"
#include "stdlib/arena/scene/reader.h"

namespace ruse::arena {
namespace {

void remove_the_fallen(Game& game) {
  for (Body& body : game.state.bodies) {
    if (!body.present || body.health > 0) continue;
    if (body.is_character() || game.scene.things[body.thing].container) game.tell({Happening::Kind::fell, &body});
    remove_body(game, body);
  }
}

std::set<int> teams_standing(const Game& game) {
  std::set<int> teams;
  for (const Body& body : game.state.bodies) {
    if (body.present && body.team != no_team && (!body.is_bodiless || game.minds.is_running(body)))
      teams.insert(body.team);
  }
  return teams;
}

std::string health_text(float health) { return number_text(std::round(static_cast<double>(health) * 10) / 10); }

}  // namespace

std::string describe(const Happening& happening) {
  const std::string& what = happening.what;
  const std::string whom = happening.whom ? happening.whom->name : "";
  const auto harm = [&] {
    return " for " + health_text(happening.amount) + ", leaving " + health_text(happening.whom->health);
  };
  switch (happening.kind) {
    case Happening::Kind::hit: return "hits " + whom + " with " + what + harm();
    case Happening::Kind::blocked: return "hits the guard of " + whom + " with " + what + harm();
    case Happening::Kind::missed: return whom.empty() ? "misses with " + what : "misses " + whom + " with " + what;
    case Happening::Kind::healed:
      return "heals " + health_text(happening.amount) + ", up to " + health_text(happening.who->health);
    case Happening::Kind::affected: return "is " + what;
    case Happening::Kind::used: return "uses " + what;
    case Happening::Kind::hid: return "hides in " + whom;
    case Happening::Kind::said: return "says \"" + what + "\"";
    case Happening::Kind::fell: return happening.who->is_character() ? "falls" : "breaks";
    case Happening::Kind::spawned: return "spawns " + whom;
    case Happening::Kind::destroyed: return happening.whom == happening.who ? "leaves" : "destroys " + whom;
    case Happening::Kind::deflected: return "has " + what + " deflected by " + whom;
    case Happening::Kind::evaded: return "has " + what + " evaded by " + whom;
    case Happening::Kind::staggered: return "is staggered";
    case Happening::Kind::unknown: break;
  }
  return "uses " + what;
}

Arena::Arena(Scene scene) : game_(std::make_unique<Game>(std::move(scene))) {}
Arena::~Arena() = default;

bool Arena::populate(ruse_world* world, std::vector<Problem>& problems) {
  const size_t known = problems.size();
  attach(world);
  game_->state = {.now = ruse_world_now(world)};
  spawn_cast(*game_, problems);
  if (problems.size() == known) return true;
  for (Body& body : game_->state.bodies) remove_body(*game_, body);
  game_->state.bodies.clear();
  return false;
}

void Arena::change_scene(Scene scene) {
  if (ruse_world* world = game_->minds.world()) {
    // Cleanup may destroy others, but cannot spawn.
    for (ruse_entity entity = ruse_entity_next(world, RUSE_NO_ENTITY); entity; entity = ruse_entity_next(world, entity))
      ruse_entity_destroy(world, entity);
    for (int team = 0; team < std::ssize(game_->scene.teams); ++team) ruse_team_forget(world, team);
  }
  auto listener = std::move(game_->listener);
  *game_ = Game(std::move(scene));
  game_->listener = std::move(listener);
}

ruse_hooks Arena::hooks() {
  ruse_hooks hooks{.user = this};
  hooks.on_script_spawn = [](void* user, const ruse_script_spawn* spawn) {
    return static_cast<Arena*>(user)->on_script_spawn(*spawn);
  };
  hooks.on_script_destroy = [](void* user, ruse_entity entity, ruse_entity destroyer) {
    static_cast<Arena*>(user)->on_script_destroy(entity, destroyer);
  };
  return hooks;
}

bool Arena::on_script_spawn(const ruse_script_spawn& spawn) { return embody(*game_, spawn); }

void Arena::on_script_destroy(ruse_entity entity, ruse_entity destroyer) {
  Body* body = game_->find(entity);
  if (body == nullptr) return;
  const Body* by = body_of(destroyer);
  game_->tell({Happening::Kind::destroyed, by != nullptr ? by : body, body});
  take_out_of_play(*game_, *body);
}

void Arena::attach(ruse_world* world) { game_->minds.attach(world, game_->scene); }

void Arena::step(ruse_time now) {
  Game& game = *game_;
  if (game.minds.world() == nullptr || now < game.state.now) return;
  const auto for_each_character = [&](auto act) {
    for (Body& body : game.state.bodies) {
      if (body.present && body.can_fight()) act(body);
    }
  };
  update_cast(game);
  const ruse_time elapsed = now - game.state.now;
  for_each_character([&](Body& body) { release_if_paused(game, body); });
  for_each_character([&](Body& body) { walk(game, body, elapsed); });
  game.state.now = now;
  for_each_character([&](Body& body) { recover_posture(game, body, elapsed); });
  for_each_character([&](Body& body) { perform(game, body); });
  for_each_character([&](Body& body) { suffer_effects(game, body); });
  remove_the_fallen(game);
  for (const Body& body : game.state.bodies) {
    if (body.present && body.is_character()) game.minds.write_senses(game, body);
  }
}

bool Arena::is_decided() const { return scene().teams.size() > 1 && teams_standing(*game_).size() <= 1; }

int Arena::winner() const {
  const std::set<int> teams = teams_standing(*game_);
  // A latecomer may be on a team that the scene has no name for.
  return is_decided() && !teams.empty() && *teams.begin() < std::ssize(scene().teams) ? *teams.begin() : no_team;
}

void Arena::listen(std::function<void(const Happening&)> listener) { game_->listener = std::move(listener); }

const Scene& Arena::scene() const { return game_->scene; }
const State& Arena::state() const { return game_->state; }
void Arena::restore(State state) { game_->state = std::move(state); }

const Body* Arena::body_of(ruse_entity entity) const {
  const auto& bodies = state().bodies;
  const auto found =
      std::find_if(bodies.begin(), bodies.end(), [&](const Body& body) { return body.entity == entity; });
  return found == bodies.end() ? nullptr : &*found;
}

}  // namespace ruse::arena
