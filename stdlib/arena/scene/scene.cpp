#include "ruse/arena/scene.h"

#include <algorithm>
#include <set>
#include <utility>

#include "stdlib/arena/scene/reader.h"
#include "stdlib/arena/scene/rules.h"
#include "stdlib/arena/space/ground.h"

namespace ruse::arena {
namespace {

constexpr int scene_version = 1;
constexpr Range side_range{2, 256};
constexpr size_t most_walls = 1024;
constexpr size_t most_bodies = 256;
constexpr size_t most_settings = 256;
constexpr Range full_health_range{1, health_range.most};

void read_size(Reader& reader, const Json& json, Scene& scene) {
  const auto sides = reader.tuple(json, 2, "[width, height]");
  if (sides.empty()) return;
  // After a bad size, the largest keeps walls and places from being blamed as well.
  scene.width = reader.whole_number(sides[0], side_range).value_or(side_range.most);
  scene.height = reader.whole_number(sides[1], side_range).value_or(side_range.most);
}

void read_area(Reader& reader, const Json& json, const Scene& scene, std::vector<Wall>& areas) {
  const auto parts = reader.tuple(json, 4, "[x, y, width, height]");
  if (parts.empty()) return;
  const auto x = reader.whole_number(parts[0], {0, scene.width - 1.0});
  const auto y = reader.whole_number(parts[1], {0, scene.height - 1.0});
  if (!x || !y) return;
  const auto width = reader.whole_number(parts[2], {1, static_cast<double>(scene.width - *x)});
  const auto height = reader.whole_number(parts[3], {1, static_cast<double>(scene.height - *y)});
  if (width && height) areas.push_back({*x, *y, *width, *height});
}

// Reads the characters and the things, once the ground and the rules are known.
class CastReader {
 public:
  CastReader(Reader& reader, Scene& scene)
      : reader_(reader), scene_(scene), ground_(scene.width, scene.height, scene.walls) {}

  void read_character(const Json& json) {
    Character& character = scene_.characters.emplace_back();
    Fields fields(reader_, json, "an agent");
    if (const Json* type = fields.find("type")) character.type = mention(*type);
    const std::string without_path = character.type.name.substr(character.type.name.rfind('.') + 1);
    character.name = read_name(fields, without_path.empty() ? "dummy" : without_path);
    fields.read("body", character.has_body);
    const Point middle = Point{static_cast<float>(scene_.width), static_cast<float>(scene_.height)} * 0.5f;
    character.at = character.has_body || fields.find("at") != nullptr ? read_place(fields) : middle;
    fields.read("facing", character.facing, {-360, 360});
    if (const Json* team = fields.find("team")) character.team = read_team(*team);
    read_build(fields, character);
    read_mind(fields, character);
    if (!character.has_body && character.type.place.end == 0)
      reader_.report(fields.find("body")->key_place, "an agent without a body needs a `type`");
  }

  void read_spawn(const Json& json) {
    Character& character = scene_.spawns.emplace_back();
    character.type = {json.key, json.key_place};
    Fields fields(reader_, json, "a spawned agent");
    read_build(fields, character);
  }

  void read_thing(const Json& json) {
    Thing& thing = scene_.things.emplace_back();
    Fields fields(reader_, json, "a thing");
    if (const Json* kind = fields.require("kind")) thing.kind = mention(*kind).name;
    thing.name = read_name(fields, thing.kind);
    thing.at = read_place(fields);
    fields.read("heal", thing.heal, health_range);
    if (const Json* item = fields.find("item")) {
      if (const Mention name = mention(*item); !name.name.empty())
        thing.item = resolve(reader_, scene_.items, name, "item");
    }
    fields.read("container", thing.container);
    fields.read("health", thing.health, full_health_range);
    fields.read_seconds("regrows", thing.regrows);
    fields.read_seconds("seconds", thing.length);
    if (const Json* places = fields.find("places"))
      thing.places = reader_.whole_number(*places, {1, most_bodies}).value_or(1);
  }

 private:
  Mention mention(const Json& json) { return {reader_.name(json).value_or(""), json.place}; }

  // With no name of its own, the second wolf is "wolf 2".
  std::string read_name(Fields& fields, const std::string& fallback) {
    if (const Json* json = fields.find("name")) {
      std::string name = mention(*json).name;
      if (!name.empty() && !names_.insert(name).second)
        reader_.report(json->place, "something else is already called `" + name + "`");
      return name;
    }
    std::string name = fallback;
    for (int count = 2; !names_.insert(name).second; ++count) name = fallback + " " + std::to_string(count);
    return name;
  }

  Point read_place(Fields& fields) {
    const Json* json = fields.require("at");
    const auto place = json == nullptr ? std::nullopt : reader_.point(*json);
    if (!place) return {};
    if (place->x < 0 || place->y < 0 || place->x > scene_.width || place->y > scene_.height) {
      reader_.report(json->place, "this is outside the arena, whose size is " + std::to_string(scene_.width) + " by " +
                                      std::to_string(scene_.height));
    } else if (!ground_.can_stand(*place)) {
      reader_.report(json->place, "this is in a wall, or too close to a wall or the edge", "leave half a metre");
    }
    return *place;
  }

  int read_team(const Json& json) {
    const std::string name = json.kind == Json::Kind::number ? number_text(json.number) : mention(json).name;
    auto& teams = scene_.teams;
    const auto index = std::find(teams.begin(), teams.end(), name) - teams.begin();
    if (index == std::ssize(teams)) teams.push_back(name);
    return static_cast<int>(index);
  }

  void read_build(Fields& fields, Character& character) {
    fields.read("health", character.health, full_health_range);
    fields.read("posture", character.posture, health_range);
    fields.read("radius", character.radius, {0.1, 5});
    fields.read("turn_speed", character.turn_speed, {0, 100'000});
    read_items(fields.find("items"), character);
  }

  void read_items(const Json* json, Character& character) {
    character.items.resize(scene_.items.size());
    for (const Json& entry : reader_.members(json, most_settings)) {
      const int item = resolve(reader_, scene_.items, {entry.key, entry.key_place}, "item");
      const int32_t count = reader_.whole_number(entry, {0, 1'000'000}).value_or(0);
      if (item != nothing) character.items[item] = count;
    }
  }

  void read_mind(Fields& fields, Character& character) {
    const Json* run = fields.find("run");
    if (run != nullptr && run->kind == Json::Kind::list) {
      for (const Json& name : reader_.list(run, most_settings)) character.behaviours.push_back(mention(name));
    } else if (run != nullptr) {
      character.behaviours.push_back(mention(*run));
    }
    const Json* set = fields.find("set");
    const auto settings = reader_.members(set, most_settings);
    character.settings.assign(settings.begin(), settings.end());

    const Json* either = run != nullptr ? run : set;
    if (either != nullptr && character.type.place.end == 0)
      reader_.report(either->key_place, "an agent needs a `type` to have `" + either->key + "`");
  }

  Reader& reader_;
  Scene& scene_;
  Ground ground_;
  std::set<std::string> names_;
};

// The rest of a newer scene would only give misleading problems.
bool is_too_new(Reader& reader, const Json& root) {
  for (const Json& field : root.items) {
    if (field.key != "version" || field.number <= scene_version) continue;
    reader.report(field.place, "this scene is of version " + number_text(field.number) +
                                   ", and this arena reads up to version " + std::to_string(scene_version));
    return true;
  }
  return false;
}

void read_scene(Reader& reader, const Json& root, Scene& scene) {
  Fields fields(reader, root, "a scene");
  if (const Json* version = fields.find("version")) reader.whole_number(*version, {1, scene_version});
  fields.find("include");  // It has been followed, but belongs in the list of fields that a message gives.
  if (const Json* script = fields.find("script")) scene.script = {reader.name(*script).value_or(""), script->place};
  fields.read_seconds("seconds", scene.time_limit);
  if (const Json* size = fields.find("size")) read_size(reader, *size, scene);
  for (const Json& wall : reader.list(fields.find("walls"), most_walls)) read_area(reader, wall, scene, scene.walls);
  for (const Json& shadow : reader.list(fields.find("shadows"), most_walls))
    read_area(reader, shadow, scene, scene.shadows);
  read_rules(reader, fields, scene);

  CastReader cast(reader, scene);
  for (const Json& json : reader.list(fields.require("agents"), most_bodies)) cast.read_character(json);
  for (const Json& json : reader.list(fields.find("things"), most_bodies)) cast.read_thing(json);
  for (const Json& json : reader.members(fields.find("spawns"), most_bodies)) cast.read_spawn(json);
  const auto settings = reader.members(fields.find("set"), most_settings);
  scene.settings.assign(settings.begin(), settings.end());
}

}  // namespace

std::optional<Json> parse_scene_json(std::string_view text, const json::FileLoader& load,
                                     std::vector<Problem>& problems) {
  Reader reader(problems);
  auto layers = json::parse_layers({0, text}, load, problems);
  if (!layers) return std::nullopt;
  for (json::Layer& layer : *layers) {
    if (is_too_new(reader, layer.root)) return std::nullopt;
    // A script's path is written from the folder of the file that gives it.
    const auto script = std::ranges::find(layer.root.items, "script", &Json::key);
    if (script != layer.root.items.end() && !script->text.empty()) script->text = layer.path_of(script->text);
  }
  return json::merge(std::move(*layers));
}

std::optional<Scene> scene_from_json(const Json& root, std::vector<Problem>& problems) {
  Reader reader(problems);
  Scene scene;
  read_scene(reader, root, scene);
  if (reader.failed()) return std::nullopt;
  return scene;
}

std::optional<Scene> parse_scene(std::string_view text, std::vector<Problem>& problems) {
  const std::optional<Json> root = parse_scene_json(text, nullptr, problems);
  return root ? scene_from_json(*root, problems) : std::nullopt;
}

}  // namespace ruse::arena
