#include "tools/debug/parcel.h"

#include "tools/common/failure.h"
#include "tools/debug/display.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

void map_entity(uint8_t* bytes, const EntityMap& map) {
  if (!map) return;
  const ruse_entity entity = map(load_value<ruse_entity>(bytes));
  std::memcpy(bytes, &entity, sizeof entity);
}

}  // namespace

Parcel make_parcel(const ruse_world* world, ruse_type type, const void* value, const EntityMap& map) {
  const Tables& tables = vm::image_of(ruse_world_program(world)).tables;
  const vm::TypeInfo& info = tables.types[type];
  const auto* bytes = static_cast<const uint8_t*>(value);
  Parcel parcel{std::vector<uint8_t>(info.size)};
  const auto copy = [&](uint32_t offset, uint32_t size) {
    std::copy_n(bytes + offset, size, parcel.bytes.data() + offset);
  };
  // What lies between a call's arguments is left over from earlier calls.
  if (info.kind == vm::TypeKind::structure) {
    for (const vm::FieldInfo& field : tables.fields[info.fields]) copy(field.offset, tables.types[field.type].size);
  } else {
    copy(0, info.size);
  }
  for_each_handle(tables, type, 0, [&](vm::TypeKind kind, uint32_t offset) {
    if (kind == vm::TypeKind::entity) return map_entity(&parcel.bytes[offset], map);
    const char* text = ruse_string_text(world, load_value<ruse_string>(bytes + offset));
    parcel.strings.emplace_back(text != nullptr ? text : "");
    std::memset(&parcel.bytes[offset], 0, sizeof(ruse_string));
  });
  return parcel;
}

std::vector<uint8_t> open_parcel(ruse_world* world, ruse_type type, const Parcel& parcel, const EntityMap& map) {
  const Tables& tables = vm::image_of(ruse_world_program(world)).tables;
  if (parcel.bytes.size() != tables.types[type].size) throw Failure("the game's program has another type for it");
  std::vector<uint8_t> bytes = parcel.bytes;
  size_t strings = 0;
  for_each_handle(tables, type, 0, [&](vm::TypeKind kind, uint32_t offset) {
    if (kind == vm::TypeKind::entity) return map_entity(&bytes[offset], map);
    ruse_string string = 0;
    if (ruse_string_intern(world, parcel.strings.at(strings++).c_str(), &string) != RUSE_OK)
      throw Failure(ruse_world_error(world));
    std::memcpy(&bytes[offset], &string, sizeof string);
  });
  return bytes;
}

std::optional<ruse_extern_info> query_bound_as(const ruse_program* program, const char* binding) {
  ruse_extern_info info;
  if (!ruse_extern_describe(program, ruse_extern_find(program, binding), &info)) return std::nullopt;
  return info.kind == RUSE_EXTERN_QUERY ? std::optional(info) : std::nullopt;
}

}  // namespace ruse::tools
