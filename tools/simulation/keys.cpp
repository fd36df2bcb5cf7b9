#include "tools/simulation/keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>

#include "compiler/syntax/utf8.h"
#include "tools/common/failure.h"
#include "tools/common/names.h"
#include "tools/common/text.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

using vm::TypeKind;

constexpr vm::TypeInfo vector_field_type{.kind = TypeKind::real, .size = sizeof(float)};

void enter_field(const Tables& tables, ValuePath& path, std::string_view owner, std::string_view name) {
  std::vector<std::string> names;
  for (uint32_t i = 0; path.type.kind == TypeKind::vec3 && i < std::size(vector_fields); ++i) {
    if (names.emplace_back(vector_fields[i]) != name) continue;
    path.type = vector_field_type;
    path.offset += i * vector_field_type.size;
    return;
  }
  for (uint32_t i = 0; path.type.kind == TypeKind::structure && i < path.type.fields.count; ++i) {
    const vm::FieldInfo& field = tables.fields[path.type.fields.first + i];
    if (names.emplace_back(text_of(tables, field.name)) != name) continue;
    path.type = tables.types[field.type];
    path.offset += field.offset;
    return;
  }
  const std::string help = !names.empty()                         ? "; it has " + joined(names, ", ")
                           : path.type.kind == TypeKind::optional ? ", since it may be `none`; set the whole of it"
                                                                  : "";
  throw Failure(fmt::format("`{}` has no field `{}`{}", owner, name, help));
}

// The longest start of the path that `find` knows is the name, and the rest are fields.
template <class Find>
std::optional<ValuePath> follow_path(const Tables& tables, const std::string& path, const Find& find) {
  if (std::optional<ValuePath> whole = find(path)) {
    whole->type = tables.types[whole->whole_type];
    return whole;
  }
  const size_t dot = path.rfind('.');
  if (dot == std::string::npos || !is_dotted_name(path)) return std::nullopt;
  std::optional<ValuePath> found = follow_path(tables, path.substr(0, dot), find);
  if (found) enter_field(tables, *found, path.substr(0, dot), path.substr(dot + 1));
  return found;
}

bool is_private_name(const Tables& tables, vm::NameKind kind, uint32_t name) {
  return std::any_of(tables.private_names.begin(), tables.private_names.end(),
                     [&](const vm::PrivateName& row) { return row.kind == kind && row.name == name; });
}

// Each type is converted once, so that a type which is used in many places costs no more than its rows.
class TypeConverter {
 public:
  explicit TypeConverter(const Tables& tables) : tables_(tables) {}

  const model::Type* convert(const vm::TypeInfo& info) {
    model::Type type{info.kind, name_of(info), of_row(info.element), of_row(info.key), info.capacity};
    type.full_name = text_of(tables_, info.name);
    const bool is_enum = info.kind == TypeKind::enumeration;
    for (const vm::FieldInfo& field : tables_.fields[info.fields])
      type.members.push_back(
          {text_of(tables_, field.name), is_enum ? nullptr : of_row(field.type), static_cast<int32_t>(field.offset)});
    return &types_.emplace_back(std::move(type));
  }

 private:
  std::string name_of(const vm::TypeInfo& info) const {
    return info.kind == TypeKind::real ? "float" : shown_name(tables_, info);
  }

  const model::Type* of_row(uint32_t row) {
    if (row == vm::no_index) return nullptr;
    if (!by_row_.contains(row)) by_row_[row] = convert(tables_.types[row]);
    return by_row_[row];
  }

  const Tables& tables_;
  std::deque<model::Type> types_;
  std::map<uint32_t, const model::Type*> by_row_;
};

// Lays a literal out in zeroed bytes. Its strings and entities come to be in the world.
class LiteralWriter {
 public:
  explicit LiteralWriter(ruse_world* world) : world_(world), tables_(vm::image_of(ruse_world_program(world)).tables) {}

  void write(const Literal& value, const vm::TypeInfo& type, uint8_t* to) {
    const std::vector<Literal>& parts = value.parts;
    switch (type.kind) {
      case TypeKind::boolean: return put(to, value.integer != 0);
      case TypeKind::integer:
      case TypeKind::enumeration: return put(to, static_cast<int32_t>(value.integer));
      case TypeKind::real: return put(to, value.real);
      case TypeKind::time: return put(to, value.integer);
      case TypeKind::vec3: return put(to, ruse_vec3{parts[0].real, parts[1].real, parts[2].real});
      case TypeKind::string: return put(to, intern(value.text));
      case TypeKind::entity: return put(to, spawn());
      case TypeKind::optional:
        if (parts.empty()) return;
        if (tables_.types[type.element].kind != TypeKind::entity) put(to + type.element_offset, true);
        return write_item(parts[0], type.element, to, 0);
      case TypeKind::structure:
        for (uint32_t i = 0; i < type.fields.count; ++i) {
          const vm::FieldInfo& field = tables_.fields[type.fields.first + i];
          write_item(parts[i], field.type, to + field.offset, 0);
        }
        return;
      case TypeKind::list:
        for (size_t i = 0; i < parts.size(); ++i) write_item(parts[i], type.element, to + type.element_offset, i);
        return put(to, static_cast<int32_t>(parts.size()));
      case TypeKind::map:
        for (size_t i = 0; i < parts.size() / 2; ++i) {
          write_item(parts[2 * i], type.key, to + type.key_offset, i);
          write_item(parts[2 * i + 1], type.element, to + type.element_offset, i);
        }
        return put(to, static_cast<int32_t>(parts.size() / 2));
    }
  }

 private:
  template <class T>
  static void put(uint8_t* to, T value) {
    std::memcpy(to, &value, sizeof value);
  }

  void write_item(const Literal& value, uint32_t type, uint8_t* first, size_t index) {
    write(value, tables_.types[type], first + index * tables_.types[type].size);
  }

  ruse_string intern(const std::string& text) {
    ruse_string string = 0;
    if (ruse_string_intern(world_, text.c_str(), &string) != RUSE_OK) throw Failure(ruse_world_error(world_));
    return string;
  }

  ruse_entity spawn() {
    ruse_entity entity = RUSE_NO_ENTITY;
    if (ruse_entity_spawn(world_, &entity) != RUSE_OK) throw Failure(ruse_world_error(world_));
    return entity;
  }

  ruse_world* world_;
  const Tables& tables_;
};

void require_ok(ruse_world* world, ruse_status status) {
  if (status != RUSE_OK) throw Failure(ruse_world_error(world));
}

std::string suggested_key(const Tables& tables, const std::string& written) {
  std::vector<std::string> names;
  for (const vm::KeyInfo& key : tables.keys) {
    if (key.kind != vm::KeyKind::timer) names.emplace_back(shown_name(tables, key));
  }
  return suggestion(written, names);
}

}  // namespace

std::optional<ValuePath> find_key(const ruse_program* program, ruse_agent_type type, const std::string& path) {
  const Tables& tables = vm::image_of(program).tables;
  return follow_path(tables, syntax::to_nfc(path), [&](const std::string& name) -> std::optional<ValuePath> {
    NameMatch match(name);
    for (ruse_key key = 0; key < tables.keys.size(); ++key) {
      const vm::KeyInfo& info = tables.keys[key];
      if (info.kind == vm::KeyKind::timer || !match.fits(text_of(tables, info.name))) continue;
      if (type == RUSE_NOT_FOUND || ruse_agent_type_carries(program, type, key))
        match.consider(key, text_of(tables, info.name), is_private_name(tables, vm::NameKind::key, info.name));
    }
    const std::optional<uint32_t> key = match.result();
    return key ? std::optional(ValuePath{*key, tables.keys[*key].type}) : std::nullopt;
  });
}

std::optional<ValuePath> find_query(const ruse_program* program, const std::string& path) {
  const Tables& tables = vm::image_of(program).tables;
  return follow_path(tables, syntax::to_nfc(path), [&](const std::string& name) -> std::optional<ValuePath> {
    NameMatch match(name);
    for (uint32_t row = 0; row < tables.externs.size(); ++row) {
      const vm::ExternInfo& info = tables.externs[row];
      if (info.kind == vm::ExternKind::query && match.fits(text_of(tables, info.name)))
        match.consider(row, text_of(tables, info.name), is_private_name(tables, vm::NameKind::external, info.name));
    }
    const std::optional<uint32_t> row = match.result();
    return row ? std::optional(ValuePath{*row, tables.externs[*row].result_type}) : std::nullopt;
  });
}

bool holds_entity(const Tables& tables, const ValuePath& path) {
  return (path.type.kind == TypeKind::optional ? tables.types[path.type.element] : path.type).kind == TypeKind::entity;
}

std::shared_ptr<const model::Type> model_type_of(const Tables& tables, const vm::TypeInfo& type) {
  const auto converter = std::make_shared<TypeConverter>(tables);
  return {converter, converter->convert(type)};
}

std::vector<uint8_t> parse_value_for(const std::string& name, ruse_world* world, const ValuePath& path,
                                     std::string_view text, const model::Program* script) {
  const Tables& tables = vm::image_of(ruse_world_program(world)).tables;
  std::vector<uint8_t> value(path.type.size);
  try {
    LiteralWriter(world).write(parse_literal(text, *model_type_of(tables, path.type), script), path.type, value.data());
  } catch (const Failure& failure) {
    throw Failure(fmt::format("cannot set `{}`: {}", name, failure.what()));
  }
  return value;
}

void write_key(ruse_world* world, ruse_entity agent, const ValuePath& key, std::span<const uint8_t> part) {
  const Tables& tables = vm::image_of(ruse_world_program(world)).tables;
  const bool is_of_world = tables.keys[key.row].kind == vm::KeyKind::world;
  std::vector<uint8_t> value(tables.types[key.whole_type].size);
  require_ok(world, is_of_world ? ruse_world_sense_read(world, key.row, value.data(), value.size())
                                : ruse_key_read(world, agent, key.row, value.data(), value.size()));
  std::copy(part.begin(), part.end(), value.begin() + key.offset);
  require_ok(world, is_of_world ? ruse_world_sense_write(world, key.row, value.data(), value.size())
                                : ruse_key_write(world, agent, key.row, value.data(), value.size()));
}

void reset_world_senses(ruse_world* world) {
  const Tables& tables = vm::image_of(ruse_world_program(world)).tables;
  for (const vm::WorldSenseInfo& sense : tables.world_senses) {
    std::vector<uint8_t> value(tables.types[tables.keys[sense.key].type].size);
    std::copy_n(tables.constants.data() + sense.start, sense.start_size, value.begin());
    if (!value.empty()) require_ok(world, ruse_world_sense_write(world, sense.key, value.data(), value.size()));
  }
}

void set_key(ruse_world* world, const std::vector<ruse_entity>& agents, const std::string& path, std::string_view value,
             const model::Program* script, ruse_entity named) {
  const ruse_program* program = ruse_world_program(world);
  const auto value_for = [&](const ValuePath& key) {
    if (named == RUSE_NO_ENTITY || !holds_entity(vm::image_of(program).tables, key))
      return parse_value_for(path, world, key, value, script);
    std::vector<uint8_t> bytes(sizeof named);
    std::memcpy(bytes.data(), &named, sizeof named);
    return bytes;
  };
  // One name may mean another key to each agent. Those that share a key share its value, even if that is `spawn`.
  std::map<ruse_key, std::vector<uint8_t>> values;
  for (const ruse_entity agent : agents) {
    ruse_agent_info about;
    const auto key = ruse_agent_describe(world, agent, &about) ? find_key(program, about.type, path) : std::nullopt;
    if (!key) continue;
    if (!values.contains(key->row)) values[key->row] = value_for(*key);
    write_key(world, agent, *key, values[key->row]);
  }
  if (!values.empty()) return;
  const std::optional<ValuePath> unused = find_key(program, RUSE_NOT_FOUND, path);
  if (!unused)
    throw Failure(
        fmt::format("there is no key or sense `{}`{}", path, suggested_key(vm::image_of(program).tables, path)));
  if (vm::image_of(program).tables.keys[unused->row].kind == vm::KeyKind::world)
    return write_key(world, RUSE_NO_ENTITY, *unused, value_for(*unused));
  throw Failure(fmt::format("setting `{}` would do nothing: no agent here reads or writes it", path));
}

bool is_internal_key(const Tables& tables, ruse_key key) {
  const uint32_t name = tables.keys[key].name;
  return std::string_view(text_of(tables, name)).starts_with("std.") &&
         std::ranges::any_of(tables.private_names, [&](const vm::PrivateName& row) {
           return row.kind == vm::NameKind::key && row.name == name;
         });
}

}  // namespace ruse::tools
