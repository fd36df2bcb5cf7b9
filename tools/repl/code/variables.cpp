#include "tools/repl/code/variables.h"

#include <fmt/format.h>

#include "tools/common/failure.h"
#include "tools/simulation/values.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {

StoredValue::StoredValue(const ruse_world* world, ruse_type type, const uint8_t* value)
    : text_(format_value(world, type, value)) {
  const Tables& tables = vm::image_of(ruse_world_program(world)).tables;
  const vm::TypeInfo& info = tables.types[type];
  bytes_.assign(value, value + info.size);
  find_handles(world, type, 0);
  entity_ = entity_in(tables, type, value).value_or(RUSE_NO_ENTITY);
}

StoredValue::StoredValue(ruse_entity entity)
    : bytes_(sizeof entity), entities_{entity}, text_(fmt::format("#{}", ruse_entity_index(entity))), entity_(entity) {
  std::memcpy(bytes_.data(), &entity, sizeof entity);
}

void StoredValue::find_handles(const ruse_world* world, ruse_type type, uint32_t offset) {
  const Tables& tables = vm::image_of(ruse_world_program(world)).tables;
  const vm::TypeInfo& info = tables.types[type];
  const auto find_in_items = [&](ruse_type item, uint32_t first) {
    for (uint32_t i = 0; i < info.capacity; ++i)
      find_handles(world, item, offset + first + i * tables.types[item].size);
  };
  if (info.kind == vm::TypeKind::string) {
    if (const auto string = load_value<ruse_string>(&bytes_[offset]))
      strings_[offset] = ruse_string_text(world, string);
  }
  if (info.kind == vm::TypeKind::entity) {
    if (const auto entity = load_value<ruse_entity>(&bytes_[offset])) entities_.push_back(entity);
  }
  if (info.kind == vm::TypeKind::optional) find_handles(world, info.element, offset);
  if (info.kind == vm::TypeKind::list || info.kind == vm::TypeKind::map)
    find_in_items(info.element, info.element_offset);
  if (info.kind == vm::TypeKind::map) find_in_items(info.key, info.key_offset);
  if (info.kind != vm::TypeKind::structure) return;
  for (const vm::FieldInfo& field : tables.fields[info.fields]) find_handles(world, field.type, offset + field.offset);
}

void StoredValue::copy_to(ruse_world* world, uint8_t* value) const {
  std::copy(bytes_.begin(), bytes_.end(), value);
  for (const auto& [offset, text] : strings_) {
    ruse_string string = 0;
    if (ruse_string_intern(world, text.c_str(), &string) != RUSE_OK) throw Failure(ruse_world_error(world));
    std::memcpy(value + offset, &string, sizeof string);
  }
}

std::string layout_of(const model::Type& type) {
  std::string parts;
  if (type.key != nullptr) parts += layout_of(*type.key);
  if (type.element != nullptr) parts += layout_of(*type.element);
  if (type.kind == vm::TypeKind::enumeration || type.kind == vm::TypeKind::structure) {
    for (const model::Member& member : type.members) {
      parts += fmt::format("{}={} ", member.name, member.type ? layout_of(*member.type) : std::to_string(member.value));
    }
  }
  return parts.empty() ? type.name : fmt::format("{}({})", type.name, parts);
}

}  // namespace ruse::tools
