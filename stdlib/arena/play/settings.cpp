#include "stdlib/arena/play/settings.h"

#include <cfloat>
#include <cstring>

#include "stdlib/arena/scene/rules.h"

namespace ruse::arena {
namespace {

// Writes JSON into zeroed bytes.
class ValueWriter {
 public:
  ValueWriter(Game& game, Reader& reader)
      : game_(game), reader_(reader), program_(ruse_world_program(game.minds.world())) {}

  ruse_type_info describe(ruse_type type) const {
    ruse_type_info info{};
    ruse_type_describe(program_, type, &info);
    return info;
  }

  void write(const Json& json, ruse_type type, char* to) {
    const ruse_type_info info = describe(type);
    switch (info.kind) {
      case RUSE_TYPE_BOOL: return put(to, reader_.boolean(json).value_or(false));
      case RUSE_TYPE_INT: return put(to, reader_.whole_number(json, {INT32_MIN, INT32_MAX}).value_or(0));
      case RUSE_TYPE_FLOAT: return put(to, reader_.number(json, {-FLT_MAX, FLT_MAX}).value_or(0));
      case RUSE_TYPE_TIME: return put(to, reader_.seconds(json).value_or(0));
      case RUSE_TYPE_VEC3: return put(to, to_vec3(reader_.point(json).value_or(Point{})));
      case RUSE_TYPE_STRING: return put(to, string(json));
      case RUSE_TYPE_ENTITY: return put(to, entity(json));
      case RUSE_TYPE_ENUM: return put(to, member(json, type));
      case RUSE_TYPE_OPTIONAL: return write_optional(json, info, to);
      case RUSE_TYPE_STRUCT: return write_struct(json, type, to);
      case RUSE_TYPE_LIST: return write_list(json, info, to);
      case RUSE_TYPE_MAP: return write_map(json, info, to);
    }
  }

 private:
  template <class Value>
  static void put(char* to, Value value) {
    std::memcpy(to, &value, sizeof value);
  }

  ruse_string string(const Json& json) {
    ruse_string interned = 0;
    if (reader_.expect(json, Json::Kind::text, "text in quotes"))
      ruse_string_intern(game_.minds.world(), json.text.c_str(), &interned);
    return interned;
  }

  ruse_entity entity(const Json& json) {
    const auto name = reader_.name(json);
    const int index = name ? resolve(reader_, game_.state.bodies, {*name, json.place}, "agent or thing") : nothing;
    return index == nothing ? RUSE_NO_ENTITY : game_.state.bodies[index].entity;
  }

  int32_t member(const Json& json, ruse_type type) {
    const auto name = reader_.name(json);
    if (!name) return 0;
    std::vector<std::string> names;
    ruse_member_info info;
    for (uint32_t i = 0; ruse_member_describe(program_, type, i, &info); ++i) {
      if (name->substr(name->starts_with('.') ? 1 : 0) == info.name) return info.value;
      names.emplace_back(info.name);
    }
    reader_.report(json.place, std::string("`") + describe(type).name + "` has no member `" + *name + "`",
                   "it has " + listed(names));
    return 0;
  }

  void write_optional(const Json& json, const ruse_type_info& info, char* to) {
    if (json.kind == Json::Kind::null) return;
    write(json, info.element, to);
    if (describe(info.element).kind != RUSE_TYPE_ENTITY) put(to + info.element_offset, true);
  }

  void write_struct(const Json& json, ruse_type type, char* to) {
    Fields fields(reader_, json, std::string("a `") + describe(type).name + "`");
    ruse_member_info info;
    for (uint32_t i = 0; ruse_member_describe(program_, type, i, &info); ++i) {
      const bool optional = describe(info.type).kind == RUSE_TYPE_OPTIONAL;
      const Json* field = optional ? fields.find(info.name) : fields.require(info.name);
      if (field != nullptr) write(*field, info.type, to + info.offset);
    }
  }

  void write_list(const Json& json, const ruse_type_info& info, char* to) {
    const auto items = reader_.list(&json, info.capacity);
    put(to, static_cast<int32_t>(items.size()));
    for (size_t i = 0; i < items.size(); ++i)
      write(items[i], info.element, to + info.element_offset + i * describe(info.element).size);
  }

  void write_map(const Json& json, const ruse_type_info& info, char* to) {
    const auto entries = reader_.list(&json, info.capacity);
    put(to, static_cast<int32_t>(entries.size()));
    for (size_t i = 0; i < entries.size(); ++i) {
      const auto pair = reader_.tuple(entries[i], 2, "[key, value]");
      if (pair.empty()) continue;
      write(pair[0], info.key, to + info.key_offset + i * describe(info.key).size);
      write(pair[1], info.element, to + info.element_offset + i * describe(info.element).size);
    }
  }

  Game& game_;
  Reader& reader_;
  const ruse_program* program_;
};

void report_unknown_key(const ruse_program* program, ruse_agent_type type, const Body& body, const Json& setting,
                        Reader& reader) {
  std::vector<std::string> carried;
  std::vector<std::string> namesakes;
  ruse_key_info info;
  for (ruse_key key = 0; ruse_key_describe(program, key, &info); ++key) {
    if (info.kind == RUSE_KEY_TIMER || info.kind == RUSE_KEY_WORLD_SENSE ||
        !ruse_agent_type_carries(program, type, key))
      continue;
    carried.emplace_back(info.name);
    if (std::string_view(info.full_name).ends_with('.' + setting.key)) namesakes.emplace_back(info.full_name);
  }
  if (namesakes.size() > 1) {
    return reader.report(setting.key_place,
                         "the agent `" + body.name + "` has several keys called `" + setting.key + "`",
                         "name one of " + listed(namesakes));
  }
  reader.report(setting.key_place, "the agent `" + body.name + "` has no key `" + setting.key + "`",
                "it has " + listed(carried));
}

}  // namespace

void apply_setting(Game& game, const Body& body, const Json& setting, Reader& reader) {
  ruse_world* world = game.minds.world();
  const ruse_program* program = ruse_world_program(world);
  ruse_agent_info agent;
  if (!ruse_agent_describe(world, body.entity, &agent)) return;  // its type has been reported

  const ruse_key key = ruse_agent_type_key(program, agent.type, setting.key.c_str());
  ruse_key_info info;
  const ruse_key meant = key != RUSE_NOT_FOUND ? key : ruse_key_find(program, setting.key.c_str());
  if (ruse_key_describe(program, meant, &info) && info.kind == RUSE_KEY_WORLD_SENSE) {
    return reader.report(setting.key_place, "`" + setting.key + "` is a world sense, which is the same for all agents",
                         "move it to a `set` of the scene's own, beside `agents`");
  }
  if (!ruse_key_describe(program, key, &info)) return report_unknown_key(program, agent.type, body, setting, reader);
  if (game.minds.writes(key)) {
    return reader.report(setting.key_place, "the arena itself writes `" + setting.key + "`",
                         "give the agent `at`, `facing` or `health`, outside `set`");
  }
  ValueWriter writer(game, reader);
  std::vector<char> bytes(writer.describe(info.type).size);
  writer.write(setting, info.type, bytes.data());
  if (!reader.failed() && ruse_key_write(world, body.entity, key, bytes.data(), bytes.size()) != RUSE_OK)
    reader.report(setting.place, ruse_world_error(world));
}

void apply_world_setting(Game& game, const Json& setting, Reader& reader) {
  ruse_world* world = game.minds.world();
  std::vector<std::string> names;
  ruse_key_info info;
  for (ruse_key key = 0; ruse_key_describe(ruse_world_program(world), key, &info); ++key) {
    if (info.kind != RUSE_KEY_WORLD_SENSE) continue;
    names.emplace_back(info.name);
    if (!("." + std::string(info.full_name)).ends_with('.' + setting.key)) continue;
    ValueWriter writer(game, reader);
    std::vector<char> bytes(writer.describe(info.type).size);
    writer.write(setting, info.type, bytes.data());
    const ruse_key handle = ruse_key_find(ruse_world_program(world), info.full_name);
    if (!reader.failed() && ruse_world_sense_write(world, handle, bytes.data(), bytes.size()) != RUSE_OK)
      reader.report(setting.place, ruse_world_error(world));
    return;
  }
  reader.report(setting.key_place, "the script has no world sense `" + setting.key + "`",
                names.empty() ? "an agent's keys go in that agent's `set`" : "it has " + listed(names));
}

}  // namespace ruse::arena
