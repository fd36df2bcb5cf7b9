#include "stdlib/arena/play/casting.h"

#include "stdlib/arena/play/settings.h"
#include "stdlib/arena/play/spawning.h"

namespace ruse::arena {
namespace {

std::vector<std::string> agent_type_names(const ruse_program* program) {
  std::vector<std::string> names;
  ruse_agent_type_info info;
  for (ruse_agent_type type = 0; ruse_agent_type_describe(program, type, &info); ++type) names.emplace_back(info.name);
  return names;
}

ruse_agent_type find_type(const ruse_program* program, const Mention& mention, Reader& reader) {
  const ruse_agent_type type = ruse_agent_type_find(program, mention.name.c_str());
  if (type == RUSE_NOT_FOUND) {
    reader.report(mention.place, "the script has no agent `" + mention.name + "`",
                  mention.name == "Knight" ? "add `import std.opponent` to the script"
                                           : "it has " + listed(agent_type_names(program)));
  }
  return type;
}

ruse_entity spawn_mind(ruse_world* world, const Character& character, Reader& reader) {
  const Mention& mention = character.type;
  const ruse_agent_type type = find_type(ruse_world_program(world), mention, reader);
  ruse_entity agent = RUSE_NO_ENTITY;
  if (type == RUSE_NOT_FOUND) return agent;
  if (ruse_agent_spawn(world, type, character.team == no_team ? RUSE_NO_TEAM : character.team, &agent)) {
    reader.report(mention.place, ruse_world_error(world));
  } else {
    for (const Mention& behaviour : character.behaviours) {
      if (ruse_agent_assign(world, agent, behaviour.name.c_str()) == RUSE_OK) continue;
      reader.report(behaviour.place, "no `run` line of `" + mention.name + "` names `" + behaviour.name + "`",
                    "add it to one, as in `run ... or " + behaviour.name + "`");
    }
  }
  return agent;
}

ruse_entity spawn_mindless(ruse_world* world, Reader& reader) {
  ruse_entity entity = RUSE_NO_ENTITY;
  if (ruse_entity_spawn(world, &entity) != RUSE_OK) reader.report({}, ruse_world_error(world));
  return entity;
}

void spawn_character(Game& game, const Character& character, Reader& reader) {
  ruse_world* world = game.minds.world();
  Body& body = add_character(game, character);
  body.entity = character.type.name.empty() ? spawn_mindless(world, reader) : spawn_mind(world, character, reader);
}

void adopt(Game& game, ruse_entity entity) {
  const ruse_world* world = game.minds.world();
  ruse_agent_info agent;
  ruse_agent_type_info type{.name = "dummy"};
  const bool has_mind = ruse_agent_describe(world, entity, &agent);
  if (has_mind) ruse_agent_type_describe(ruse_world_program(world), agent.type, &type);
  const std::string name = std::string(type.name) + " #" + std::to_string(ruse_entity_index(entity));
  Body& body = add_body(game, name, free_place(game, middle_of(game.scene)), Character{}.health);
  body.entity = entity;
  if (has_mind && agent.team >= 0) body.team = agent.team;
}

void regrow(Game& game, Body& body) {
  if (ruse_entity_spawn(game.minds.world(), &body.entity) != RUSE_OK) return;
  body.present = true;
  body.health = body.full_health;
  body.returns_at = RUSE_NEVER;
}

}  // namespace

Body& add_body(Game& game, std::string name, Point at, float health) {
  Body& body = game.state.bodies.emplace_back();
  body.name = std::move(name);
  body.position = body.home = at;
  body.health = body.full_health = health;
  body.items.resize(game.scene.items.size());
  body.afflictions.resize(game.scene.effects.size());
  return body;
}

Body& add_character(Game& game, const Character& character) {
  Body& body = add_body(game, character.name, character.at, character.health);
  body.team = character.team;
  body.facing = wrapped(character.facing);
  body.radius = character.radius;
  body.turn_speed = character.turn_speed;
  body.items = character.items;
  body.items.resize(game.scene.items.size());
  body.is_bodiless = !character.has_body;
  body.posture.full = character.posture;
  return body;
}

void spawn_cast(Game& game, std::vector<Problem>& problems) {
  Reader reader(problems);
  const Scene& scene = game.scene;
  for (const Character& character : scene.characters) spawn_character(game, character, reader);
  for (size_t i = 0; i < scene.things.size(); ++i) {
    Body& body = add_body(game, scene.things[i].name, scene.things[i].at, scene.things[i].health);
    body.entity = spawn_mindless(game.minds.world(), reader);
    body.thing = static_cast<int32_t>(i);
  }
  for (const Character& kind : scene.spawns) find_type(ruse_world_program(game.minds.world()), kind.type, reader);
  // A setting may name anyone, so these come last.
  for (const Json& setting : scene.settings) apply_world_setting(game, setting, reader);
  for (size_t i = 0; i < scene.characters.size(); ++i) {
    for (const Json& setting : scene.characters[i].settings) apply_setting(game, game.state.bodies[i], setting, reader);
  }
}

void update_cast(Game& game) {
  const ruse_world* world = game.minds.world();
  for (Body& body : game.state.bodies) {
    if (body.present && !ruse_entity_alive(world, body.entity)) remove_body(game, body);
    if (!body.present && game.state.now >= body.returns_at) regrow(game, body);
  }
  for (ruse_entity entity = ruse_entity_next(world, RUSE_NO_ENTITY); entity; entity = ruse_entity_next(world, entity)) {
    if (game.find(entity) == nullptr) adopt(game, entity);
  }
}

void remove_body(Game& game, Body& body) {
  // It is still present while its agent unwinds, since cleanup may ask about it.
  if (ruse_entity_alive(game.minds.world(), body.entity)) ruse_entity_destroy(game.minds.world(), body.entity);
  take_out_of_play(game, body);
}

void take_out_of_play(Game& game, Body& body) {
  body.present = false;
  body.activity = {};
  body.reservations.clear();
  for (Body& other : game.state.bodies) {
    if (other.inside == game.index_of(&body)) other.inside = nothing;
  }
  const ruse_time regrows = body.is_character() ? RUSE_NEVER : game.scene.things[body.thing].regrows;
  if (regrows != RUSE_NEVER) body.returns_at = game.state.now + regrows;
}

}  // namespace ruse::arena
