#include "tools/debug/display.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/common/text.h"
#include "tools/simulation/keys.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

void add_paths(Display& display, const std::string& path) {
  display.path = path;
  for (Display& part : display.parts) {
    if (!part.name.starts_with('[')) add_paths(part, path + '.' + part.name);
  }
}

void add_items(Display& display, const ruse_world* world, const vm::TypeInfo& info, const uint8_t* bytes,
               const EntityNamer& name_of) {
  const Tables& tables = vm::image_of(ruse_world_program(world)).tables;
  const bool is_map = info.kind == vm::TypeKind::map;
  std::vector<std::string> texts;
  for (uint32_t item = 0; item < std::min(load_value<uint32_t>(bytes), info.capacity); ++item) {
    const uint8_t* key_bytes = is_map ? bytes + info.key_offset + item * tables.types[info.key].size : nullptr;
    const std::string key = is_map ? display_of(world, "", info.key, key_bytes, name_of).text : std::to_string(item);
    const uint8_t* value = bytes + info.element_offset + item * tables.types[info.element].size;
    display.parts.push_back(display_of(world, '[' + key + ']', info.element, value, name_of));
    texts.push_back((is_map ? key + ": " : "") + display.parts.back().text);
  }
  if (!texts.empty()) display.text = '[' + joined(texts, ", ") + ']';
}

}  // namespace

Display display_of(const ruse_world* world, std::string name, ruse_type type, const uint8_t* bytes,
                   const EntityNamer& name_of) {
  const ruse_program* program = ruse_world_program(world);
  const Tables& tables = vm::image_of(program).tables;
  const vm::TypeInfo& info = tables.types[type];
  Display display{std::move(name), format_literal(world, type, bytes), text_from(ruse_type_format, program, type)};
  if (const std::optional<ruse_entity> entity = entity_in(tables, type, bytes)) {
    if (*entity != RUSE_NO_ENTITY) display.text = name_of(*entity);
  } else if (info.kind == vm::TypeKind::optional && bytes[info.element_offset] != 0) {
    Display held = display_of(world, "", info.element, bytes, name_of);
    display.text = std::move(held.text);
    display.parts = std::move(held.parts);
  } else if (info.kind == vm::TypeKind::list || info.kind == vm::TypeKind::map) {
    add_items(display, world, info, bytes, name_of);
  } else if (info.kind == vm::TypeKind::structure) {
    std::vector<std::string> texts;
    for (const vm::FieldInfo& field : tables.fields[info.fields]) {
      display.parts.push_back(
          display_of(world, text_of(tables, field.name), field.type, bytes + field.offset, name_of));
      texts.push_back(display.parts.back().name + ": " + display.parts.back().text);
    }
    display.text = fmt::format("{}({})", display.type, joined(texts, ", "));
  }
  return display;
}

Display display_of(Twin& twin, const Variable& variable) {
  return display_of(twin.world(), variable.name, variable.type, variable.bytes.data(),
                    [&](ruse_entity entity) { return twin.simulation().name_of(entity); });
}

std::optional<std::vector<uint8_t>> read_key_of(ruse_world* world, ruse_entity agent, ruse_key key) {
  const Tables& tables = vm::image_of(ruse_world_program(world)).tables;
  std::vector<uint8_t> bytes(tables.types[tables.keys[key].type].size);
  const ruse_status status = tables.keys[key].kind == vm::KeyKind::world
                                 ? ruse_world_sense_read(world, key, bytes.data(), bytes.size())
                                 : ruse_key_read(world, agent, key, bytes.data(), bytes.size());
  return status == RUSE_OK ? std::optional(std::move(bytes)) : std::nullopt;
}

std::vector<Display> display_keys(Twin& twin, ruse_entity agent, KeyGroup group) {
  std::vector<Display> displays;
  ruse_agent_info about;
  if (!ruse_agent_describe(twin.world(), agent, &about)) return displays;
  const Tables& tables = twin.tables();
  for (const vm::CarriedKey& carried : tables.carried_keys[tables.agents[about.type].keys]) {
    const vm::KeyInfo& key = tables.keys[carried.key];
    const KeyGroup own = key.kind == vm::KeyKind::timer         ? KeyGroup::cooldowns
                         : is_internal_key(tables, carried.key) ? KeyGroup::internal
                         : vm::is_sensed(key.kind)              ? KeyGroup::senses
                                                                : KeyGroup::keys;
    const auto bytes = own == group ? read_key_of(twin.world(), agent, carried.key) : std::nullopt;
    if (!bytes) continue;
    const std::string name = shown_name(tables, key);
    if (group != KeyGroup::cooldowns) {
      add_paths(displays.emplace_back(display_of(twin, {name, key.type, *bytes})), name);
      continue;
    }
    const auto start = load_value<ruse_time>(bytes->data());
    displays.push_back({name, start == vm::never_started
                                  ? "never started"
                                  : "started " + format_time(ruse_agent_now(twin.world(), agent) - start) + " ago"});
  }
  std::ranges::sort(displays, {}, &Display::name);
  return displays;
}

void for_each_handle(const Tables& tables, ruse_type type, uint32_t offset,
                     const std::function<void(vm::TypeKind, uint32_t offset)>& visit) {
  const vm::TypeInfo& info = tables.types[type];
  const auto visit_items = [&](ruse_type item, uint32_t first) {
    for (uint32_t index = 0; index < info.capacity; ++index)
      for_each_handle(tables, item, offset + first + index * tables.types[item].size, visit);
  };
  if (info.kind == vm::TypeKind::string || info.kind == vm::TypeKind::entity) visit(info.kind, offset);
  if (info.kind == vm::TypeKind::optional) for_each_handle(tables, info.element, offset, visit);
  if (info.kind == vm::TypeKind::list || info.kind == vm::TypeKind::map) visit_items(info.element, info.element_offset);
  if (info.kind == vm::TypeKind::map) visit_items(info.key, info.key_offset);
  if (info.kind != vm::TypeKind::structure) return;
  for (const vm::FieldInfo& field : tables.fields[info.fields])
    for_each_handle(tables, field.type, offset + field.offset, visit);
}

}  // namespace ruse::tools
