// What the calls for keys, senses and events share: checking the game's values against the program's types.
#pragma once

#include "vm/runtime/recording/submit.h"
#include "vm/runtime/state/scrub.h"

namespace ruse::vm {

// What a call takes a value to be: one of the built-in types, any type of a size, or a layout.
struct Expected {
  const char* name;  // of the built-in type, or null
  TypeKind kind;
  size_t size;
  const ruse_layout* layout = nullptr;
};

constexpr Expected of_size(size_t size) { return {nullptr, {}, size}; }
constexpr Expected of_layout(const ruse_layout& layout) { return {nullptr, {}, layout.size, &layout}; }

[[gnu::cold]] ruse_status fail_for_type(ruse_world* world, const char* name, uint32_t type, const Expected& expected);
[[gnu::cold]] ruse_status fail_for_stride(ruse_world* world, size_t stride, size_t size);
inline ruse_status fail_for_null_layout(ruse_world* world) {
  RUSE_TRY(check_access(world, Access::read));
  return fail_for_null(world, "layout");
}
// Compares the key or the event with a layout that it was not last used with, and notes that it now has been.
[[gnu::cold]] ruse_status check_key_layout(ruse_world* world, uint32_t key, const ruse_layout* layout);
[[gnu::cold]] ruse_status check_event_layout(ruse_world* world, uint32_t event, const ruse_layout* layout);

inline ruse_status check_key_type(ruse_world* world, uint32_t key, const Expected& expected) {
  if (expected.layout != nullptr) {
    const bool is_checked = world->host->used_layouts.of_key(key).load(std::memory_order_relaxed) == expected.layout;
    return is_checked ? RUSE_OK : check_key_layout(world, key, expected.layout);
  }
  const Program& program = world_of(world).program;
  const KeyInfo& info = program.tables().keys[key];
  const TypeInfo& type = program.tables().types[info.type];
  const bool has_kind = expected.name == nullptr || type.kind == expected.kind ||
                        (expected.kind == TypeKind::integer && type.kind == TypeKind::enumeration) ||
                        (expected.kind == TypeKind::entity && is_optional_entity(program.tables(), type));
  return type.size == expected.size && has_kind ? RUSE_OK
                                                : fail_for_type(world, program.name_of(info), info.type, expected);
}

// Turns the handle into the row that it means to the agent type, or no_index: see key_to_row.
inline ruse_status check_key(ruse_world* world, uint32_t agent_type, ruse_key& key, const Expected& expected) {
  RUSE_TRY(key_to_row(world, agent_type, key));
  return key != no_index ? check_key_type(world, key, expected) : RUSE_OK;
}

// Submits a write or a post with a well-formed copy of the game's value. `name` is that of the key or the event.
ruse_status submit_value(ruse_world* world, const Request& request, uint32_t name, uint32_t type, const void* value);

}  // namespace ruse::vm
