// What a scene file says: the ground, who starts where, and what their moves and items do. It never changes in play.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ruse.h"
#include "ruse/arena/geometry.h"
#include "ruse/arena/json.h"

namespace ruse::arena {

// Where an index into the scene's or the state's lists names nothing.
inline constexpr int nothing = -1;
inline constexpr int no_team = -1;

// A condition that lasts, such as being on fire.
struct Effect {
  std::string name;
  ruse_time length = 3 * RUSE_SECOND;
  float damage = 0;   // in each second; below 0 it heals
  float pace = 1;     // multiplies walking speed
  std::string event;  // posted when it takes hold
  std::string sense;  // true while it lasts
};

// What happens to whoever is hit.
struct Blow {
  float damage = 0;
  float knockback = 0;
  int effect = nothing;
  std::optional<float> posture;  // the strain on posture, if that is not the damage
  bool unblockable = false;

  bool is_harmless() const { return damage == 0 && knockback == 0 && effect == nothing && posture.value_or(0) == 0; }
};

struct Signal {
  int32_t id = 0;
  ruse_time at = 0;
};

// Its times count from its start.
struct Animation {
  int32_t id = 0;
  std::string name;
  ruse_time length = RUSE_SECOND;
  ruse_time aims_until = 250 * RUSE_MILLISECOND;
  ruse_time hit_from = 400 * RUSE_MILLISECOND;
  ruse_time hit_to = 500 * RUSE_MILLISECOND;
  ruse_time link = 600 * RUSE_MILLISECOND;
  float reach = 2.5f;
  float arc = 120;
  float lunge = 0;  // metres forward, by `hit_from`
  Blow blow;
  std::vector<Signal> signals;
  ruse_time invulnerable_from = 0;
  ruse_time invulnerable_to = 0;
};

// Something carried. If its blow is harmless it is drunk, and otherwise thrown.
struct Item {
  std::string name;
  ruse_time length = RUSE_SECOND;
  float heal = 0;
  float range = 10;
  Blow blow;
};

// A name that only the program can vouch for.
struct Mention {
  std::string name;
  Place place;
};

struct Character {
  std::string name;
  Mention type;  // with no name, it is a dummy with no mind
  std::vector<Mention> behaviours;
  std::vector<Json> settings;  // starting values, by key
  Point at;
  float facing = 0;
  int team = no_team;
  float health = 100;
  float radius = 0.4f;
  float turn_speed = 360;
  std::vector<int32_t> items;  // how many of each of the scene's
  bool has_body = true;
  float posture = 0;  // with none, it is never staggered
};

// Something that lies on the ground, and that characters can use.
struct Thing {
  std::string name;
  std::string kind;
  Point at;
  float heal = 0;
  int item = nothing;  // what using it gives
  bool container = false;
  float health = 30;
  ruse_time regrows = RUSE_NEVER;
  ruse_time length = RUSE_SECOND;  // of using it
  int32_t places = 1;              // how many can reserve it at once
};

struct Scene {
  Mention script;  // a path, from the scene's folder; may be empty
  int width = 24;
  int height = 16;
  ruse_time time_limit = 120 * RUSE_SECOND;
  std::vector<Wall> walls;
  std::vector<Wall> shadows;
  std::vector<std::string> teams;
  std::vector<Effect> effects;
  std::vector<Animation> animations;
  std::vector<Item> items;
  std::vector<Character> characters;
  std::vector<Thing> things;
  std::vector<Character> spawns;  // the bodies that agents of these types get when a script spawns them
  std::vector<Json> settings;     // starting values, by world sense

  // For an id that the scene does not describe, a plain swing whose name is empty.
  const Animation& animation(int32_t id) const;
};

// Takes UTF-8. If the scene is bad, it adds all that is wrong to `problems` and returns nothing.
std::optional<Scene> parse_scene(std::string_view text, std::vector<Problem>& problems);
// The same for a file, which may include others. `files` gets their paths, and a place's `file` is an index into it.
std::optional<Scene> load_scene(const std::string& path, std::vector<Problem>& problems,
                                std::vector<std::string>& files);

// The two steps of those, for a game that keeps files in its own way, or changes the JSON in between. `text` is file 0,
// and the result has all that it includes merged in.
std::optional<Json> parse_scene_json(std::string_view text, const json::FileLoader& load,
                                     std::vector<Problem>& problems);
std::optional<Scene> scene_from_json(const Json& root, std::vector<Problem>& problems);

}  // namespace ruse::arena
