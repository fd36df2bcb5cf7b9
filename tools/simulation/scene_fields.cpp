#include "tools/simulation/scene_fields.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/syntax/utf8.h"
#include "tools/common/failure.h"
#include "tools/common/names.h"
#include "tools/common/text.h"
#include "tools/simulation/literal.h"

namespace ruse::tools {
namespace {

using JsonKind = arena::Json::Kind;

bool is_same_name(const std::string& a, const std::string& b) { return syntax::to_nfc(a) == syntax::to_nfc(b); }

arena::Json& item_of(arena::Json& list, const std::string& part) {
  const std::optional<size_t> index = part == "x" ? 0 : part == "y" ? 1 : parse_number<size_t>(part);
  if (index && *index < list.items.size()) return list.items[*index];
  throw Failure(fmt::format("`{}` has no item `{}`; it is a list of {}, counted from 0", list.key, part,
                            counted(list.items.size(), "item")));
}

// What is missing on the way is added, with `place` as its place.
arena::Json& reach_field(arena::Json& root, const FieldPath& path, arena::Place place) {
  arena::Json* value = &root;
  for (const std::string& part : path) {
    if (value->kind == JsonKind::list) {
      value = &item_of(*value, part);
      continue;
    }
    if (value->kind == JsonKind::null) value->kind = JsonKind::object;
    if (value->kind != JsonKind::object) throw Failure(fmt::format("`{}` has no field `{}`", value->key, part));
    std::vector<arena::Json>& members = value->items;
    const auto found = std::ranges::find_if(members, [&](const auto& each) { return is_same_name(each.key, part); });
    value = found != members.end()
                ? &*found
                : &members.emplace_back(arena::Json{.place = place, .key = part, .key_place = place});
  }
  return *value;
}

void move_places(arena::Json& value, arena::Place place) {
  value.place = value.key_place = place;
  for (arena::Json& item : value.items) move_places(item, place);
}

arena::Json field_value(std::string_view text) {
  std::vector<arena::Problem> problems;
  if (std::optional<arena::Json> value = arena::parse_json(text, problems)) return std::move(*value);
  if (text.empty() || text.find_first_of("[{\"") == 0)
    throw Failure(text.empty() ? "give a value" : "it is not valid JSON");
  if (const auto number = parse_number<double>(text)) return {.kind = JsonKind::number, .number = *number};
  if (const auto time = parse_time(text))
    return {.kind = JsonKind::number, .number = static_cast<double>(*time) / RUSE_SECOND};
  return {.kind = JsonKind::text, .text = std::string(text)};
}

// A name by which the command line may mean a member of `animations`, `items` or the like, and that member's key.
struct RuleName {
  std::string name;
  std::string key;
};

// Nothing for a field that holds no rules.
std::optional<std::vector<RuleName>> rule_names(const arena::Scene& scene, const std::string& field) {
  std::vector<RuleName> names;
  if (field == "animations") {
    for (const arena::Animation& animation : scene.animations) {
      const std::string id = std::to_string(animation.id);
      names.push_back({id, id});
      if (animation.name != id) names.push_back({animation.name, id});
    }
  } else if (field == "items") {
    for (const arena::Item& item : scene.items) names.push_back({item.name, item.name});
  } else if (field == "effects") {
    for (const arena::Effect& effect : scene.effects) names.push_back({effect.name, effect.name});
  } else {
    return std::nullopt;
  }
  return names;
}

// A slip in a rule's name would otherwise add a new rule, which nothing uses.
std::string rule_key(const std::vector<RuleName>& rules, const std::string& field, const std::string& written) {
  std::vector<std::string> names;
  std::vector<std::string> keys;
  for (const RuleName& rule : rules) {
    names.push_back(rule.name);
    if (is_same_name(rule.name, written)) keys.push_back(rule.key);
  }
  if (keys.size() == 1) return keys.front();
  if (keys.empty())
    throw Failure(fmt::format("the scene's `{}` have no `{}`{}", field, written, suggestion(written, names)));
  throw Failure(fmt::format("several `{}` are called `{}`; name one of {}", field, written, joined(keys, ", ")));
}

}  // namespace

FieldPath field_path(FieldPath start, std::string_view dotted) {
  for (size_t dot; (dot = dotted.find('.')) != std::string_view::npos; dotted.remove_prefix(dot + 1))
    start.emplace_back(dotted.substr(0, dot));
  start.emplace_back(dotted);
  return start;
}

bool is_field(const SceneFile& file, const FieldPath& path) {
  // The arena reads null as a field that was left out, and so complains only of a name that it does not know.
  arena::Json json = file.text->json;
  reach_field(json, path, {.file = command_line_file});
  std::vector<arena::Problem> problems;
  return arena::scene_from_json(json, problems).has_value();
}

std::optional<FieldPath> find_scene_field(const SceneFile& file, const std::string& name) {
  FieldPath path = field_path({}, name);
  const std::string field = path.front();
  if (!is_field(file, {field})) return std::nullopt;
  if (field == "script" || field == "include" || field == "version")
    throw Failure(fmt::format("the scene's `{}` can be changed only in its file", field));
  if (field == "agents" || field == "things")
    throw Failure(fmt::format("name one of the scene's `{}` instead, as in `boss.health`", field));
  if (const auto rules = rule_names(file.scene, field); rules && path.size() > 1)
    path[1] = rule_key(*rules, field, path[1]);
  return path;
}

void SceneEditor::set(const std::string& name, const std::vector<FieldPath>& fields, const std::string& value) {
  if (!json_) json_ = scene_.arena->text->json;
  const auto number = static_cast<uint32_t>(settings_.size());
  const arena::Place place{number, number + 1, command_line_file};
  settings_.push_back(name + "=" + value);
  try {
    arena::Json given = field_value(trimmed(value));
    move_places(given, place);
    for (const FieldPath& path : fields) {
      arena::Json& field = reach_field(*json_, path, place);
      given.key = field.key;
      field = given;
    }
  } catch (const Failure& failure) {
    throw Failure(fmt::format("cannot set `{}`: {}", settings_.back(), failure.what()));
  }
}

Scene SceneEditor::finish() const { return json_ ? with_json(scene_, *json_, settings_) : scene_; }

}  // namespace ruse::tools
