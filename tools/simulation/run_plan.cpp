#include "tools/simulation/run_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "compiler/syntax/utf8.h"
#include "tools/common/failure.h"
#include "tools/common/names.h"
#include "tools/common/text.h"
#include "tools/simulation/keys.h"
#include "tools/simulation/scene_fields.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

// Whom the first part of `boss.health` or `Wolf.speed` names.
struct Owner {
  std::string name;
  ruse_agent_type type = RUSE_NOT_FOUND;  // also for a dummy or a thing
  bool is_type = false;
  std::optional<size_t> body;
  std::vector<FieldPath> objects;  // where the scene describes it
};

// What a name stands for: some fields of the scene, or else a key.
struct Meaning {
  std::vector<FieldPath> fields;
  KeySetting key;
  ruse_agent_type type = RUSE_NOT_FOUND;  // whose key it is, if the name says
};

class NameResolver {
 public:
  explicit NameResolver(const RunPlan& plan)
      : plan_(plan),
        program_(plan.program.get()),
        tables_(vm::image_of(program_).tables),
        file_(plan.scene.arena.get()) {}

  Meaning resolve(const std::string& written) const {
    const std::string name = syntax::to_nfc(written);
    std::optional<Failure> refusal;
    // A type's name may have dots of its own, so the longest owner comes first.
    for (size_t dot = name.size(); dot > 0 && (dot = name.rfind('.', dot - 1)) != std::string::npos;) {
      const std::optional<Owner> owner = find_owner(name.substr(0, dot));
      if (!owner) continue;
      if (std::optional<Meaning> meaning = within(*owner, name.substr(dot + 1))) return std::move(*meaning);
      if (!refusal) refusal = lacking(*owner, name.substr(dot + 1));
    }
    if (is_key(name)) return {.key = {name}};
    if (refusal) throw Failure(*refusal);
    if (std::vector<FieldPath> fields = scene_fields(name); !fields.empty()) return {std::move(fields)};
    if (find_key(program_, RUSE_NOT_FOUND, name)) return {.key = {name}};
    throw Failure(fmt::format("there is no key or sense `{}`{}", name, suggested_name(name)));
  }

  // Among the agents of the run, for whom one name may mean different keys.
  std::optional<ValuePath> key_of(const Meaning& meaning) const {
    if (meaning.type != RUSE_NOT_FOUND) return find_key(program_, meaning.type, meaning.key.key);
    for (const ruse_agent_type type : types_at_start()) {
      if (std::optional<ValuePath> key = find_key(program_, type, meaning.key.key)) return key;
    }
    return find_key(program_, RUSE_NOT_FOUND, meaning.key.key);
  }

 private:
  ruse_agent_type type_named(const std::string& name) const {
    return name.empty() ? RUSE_NOT_FOUND : ruse_agent_type_find(program_, name.c_str());
  }

  std::set<ruse_agent_type> types_at_start() const {
    std::set<ruse_agent_type> types;
    Simulation trial(plan_.program, {}, {}, plan_.scene.make_game());
    for (const ruse_entity agent : trial.agents()) {
      if (ruse_agent_info about; ruse_agent_describe(trial.world(), agent, &about)) types.insert(about.type);
    }
    return types;
  }

  bool is_spawned(ruse_agent_type type) const {
    return std::any_of(tables_.spawns.begin(), tables_.spawns.end(),
                       [&](const vm::SpawnInfo& spawn) { return spawn.agent == type && spawn.used != 0; });
  }

  std::optional<Owner> find_owner(const std::string& name) const {
    const ruse_agent_type type = type_named(name);
    for (size_t i = 0; file_ != nullptr && i < file_->scene.characters.size(); ++i) {
      const arena::Character& character = file_->scene.characters[i];
      const ruse_agent_type own_type = type_named(character.type.name);
      // The first wolf is called `Wolf` by default, but that name means them all.
      if (syntax::to_nfc(character.name) != name || (type != RUSE_NOT_FOUND && type == own_type)) continue;
      return Owner{.name = name, .type = own_type, .body = i, .objects = {{"agents", std::to_string(i)}}};
    }
    if (type != RUSE_NOT_FOUND) return Owner{.name = name, .type = type, .is_type = true, .objects = objects_of(type)};
    for (size_t i = 0; file_ != nullptr && i < file_->scene.things.size(); ++i) {
      if (syntax::to_nfc(file_->scene.things[i].name) == name)
        return Owner{.name = name, .objects = {{"things", std::to_string(i)}}};
    }
    return std::nullopt;
  }

  std::vector<FieldPath> objects_of(ruse_agent_type type) const {
    std::vector<FieldPath> objects;
    if (file_ == nullptr) return objects;
    const auto is_of_type = [&](const arena::Character& each) { return type_named(each.type.name) == type; };
    for (size_t i = 0; i < file_->scene.characters.size(); ++i) {
      if (is_of_type(file_->scene.characters[i])) objects.push_back({"agents", std::to_string(i)});
    }
    if (!is_spawned(type)) return objects;
    const auto kind = std::ranges::find_if(file_->scene.spawns, is_of_type);
    objects.push_back(
        {"spawns", kind != file_->scene.spawns.end() ? kind->type.name : text_of(tables_, tables_.agents[type].name)});
    return objects;
  }

  // In those of the objects that have such a field.
  std::vector<FieldPath> fields_in(const std::vector<FieldPath>& objects, const std::string& dotted) const {
    std::map<std::string, bool> has_it;  // by kind of object, since the arena reads the whole scene to answer
    std::vector<FieldPath> fields;
    for (const FieldPath& object : objects) {
      const auto [entry, is_new] = has_it.try_emplace(object.front());
      if (is_new) entry->second = is_field(*file_, field_path(object, dotted.substr(0, dotted.find('.'))));
      if (entry->second) fields.push_back(field_path(object, dotted));
    }
    return fields;
  }

  std::optional<Meaning> within(const Owner& owner, const std::string& rest) const {
    if (std::vector<FieldPath> fields = fields_in(owner.objects, rest); !fields.empty())
      return Meaning{std::move(fields)};
    const auto key = owner.type != RUSE_NOT_FOUND ? find_key(program_, owner.type, rest) : std::nullopt;
    if (!key || tables_.keys[key->row].kind == vm::KeyKind::world || !takes_part(owner)) return std::nullopt;
    return Meaning{.key = {.key = rest, .type = owner.is_type ? owner.name : "", .body = owner.body},
                   .type = owner.type};
  }

  bool takes_part(const Owner& owner) const {
    return !owner.is_type || is_spawned(owner.type) || types_at_start().contains(owner.type);
  }

  Failure lacking(const Owner& owner, const std::string& rest) const {
    if (!takes_part(owner))
      return Failure{
          fmt::format("setting `{0}.{1}` would do nothing: there is no `{0}` in this run", owner.name, rest)};
    std::vector<std::string> names;
    if (!owner.objects.empty()) names.emplace_back("health");
    for (ruse_key key = 0; key < tables_.keys.size(); ++key) {
      const vm::KeyInfo& info = tables_.keys[key];
      if (info.kind == vm::KeyKind::world && NameMatch(rest).fits(text_of(tables_, info.name)))
        return Failure{
            fmt::format("`{}` is a world sense, which is the same for all agents; leave out `{}.`", rest, owner.name)};
      if (info.kind != vm::KeyKind::timer && ruse_agent_type_carries(program_, owner.type, key))
        names.emplace_back(shown_name(tables_, info));
    }
    return Failure{fmt::format("`{}` has no {} `{}`{}", owner.name, file_ != nullptr ? "key or field" : "key", rest,
                               suggestion(rest, names))};
  }

  // Whether it is a key that comes before a field of the scene. The library's senses do not, since the arena writes
  // over `health` and `facing`.
  bool is_key(const std::string& name) const {
    try {
      const std::optional<ValuePath> key = find_key(program_, RUSE_NOT_FOUND, name);
      if (!key) return false;
      const vm::KeyInfo& info = tables_.keys[key->row];
      return info.kind != vm::KeyKind::sense || !std::string_view(text_of(tables_, info.name)).starts_with("std.");
    } catch (const Failure&) {
      // It fits several keys, or names a field that its key lacks. Setting it tells which, agent by agent.
      return true;
    }
  }

  // One of the scene's own, or else the same field of every agent that has a body.
  std::vector<FieldPath> scene_fields(const std::string& name) const {
    if (file_ == nullptr) return {};
    constexpr std::string_view prefix = "scene.";
    if (const auto field = find_scene_field(*file_, name.substr(name.starts_with(prefix) ? prefix.size() : 0)))
      return {*field};
    std::vector<FieldPath> agents;
    for (size_t i = 0; i < file_->scene.characters.size(); ++i) {
      if (file_->scene.characters[i].has_body) agents.push_back({"agents", std::to_string(i)});
    }
    return fields_in(agents, name);
  }

  std::string suggested_name(const std::string& name) const {
    std::vector<std::string> names;
    for (const vm::KeyInfo& key : tables_.keys) {
      if (key.kind != vm::KeyKind::timer) names.emplace_back(shown_name(tables_, key));
    }
    const size_t dot = name.find('.');
    if (dot == std::string::npos) return suggestion(name, names);
    const std::string rest = name.substr(dot);
    for (const vm::AgentInfo& type : tables_.agents) names.push_back(shown_name(tables_, type) + rest);
    if (file_ == nullptr) return suggestion(name, names);
    for (const arena::Character& character : file_->scene.characters) names.push_back(character.name + rest);
    for (const arena::Animation& animation : file_->scene.animations) {
      if (animation.name + rest == name) return fmt::format("; did you mean `animations.{}`?", name);
    }
    const std::string close = suggestion(name, names);
    return !close.empty() ? close : fmt::format(", and no agent or type `{}`", name.substr(0, dot));
  }

  const RunPlan& plan_;
  const ruse_program* program_;
  const Tables& tables_;
  const SceneFile* file_;  // null outside the arena
};

}  // namespace

RunPlan with_settings(RunPlan plan, const std::vector<Setting>& settings) {
  const NameResolver resolver(plan);
  SceneEditor editor(plan.scene);
  for (const Setting& setting : settings) {
    Meaning meaning = resolver.resolve(setting.key);
    meaning.key.value = setting.value;
    if (meaning.fields.empty()) {
      plan.keys.push_back(std::move(meaning.key));
    } else {
      editor.set(setting.key, meaning.fields, setting.value);
    }
  }
  plan.scene = editor.finish();
  // Only the compiler needs these, and a grid has thousands of plans.
  plan.scene.words.clear();
  return plan;
}

bool can_set(const RunPlan& plan, const std::string& name) {
  try {
    const NameResolver resolver(plan);
    const Meaning meaning = resolver.resolve(name);
    return !meaning.fields.empty() || resolver.key_of(meaning);
  } catch (const Failure&) {
    return false;
  }
}

std::vector<std::string> every_value_of(const RunPlan& plan, const std::string& name) {
  const NameResolver resolver(plan);
  const Meaning meaning = resolver.resolve(name);
  const std::optional<ValuePath> key = meaning.fields.empty() ? resolver.key_of(meaning) : std::nullopt;
  if (!key) return {};
  if (key->type.kind == vm::TypeKind::boolean) return {"false", "true"};
  if (key->type.kind != vm::TypeKind::enumeration) return {};
  const Tables& tables = vm::image_of(plan.program.get()).tables;
  std::vector<std::string> members;
  for (const vm::FieldInfo& member : tables.fields[key->type.fields])
    members.emplace_back(text_of(tables, member.name));
  return members;
}

}  // namespace ruse::tools
