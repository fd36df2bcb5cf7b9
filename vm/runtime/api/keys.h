// What the two ways of writing a key share.
#pragma once

#include "vm/runtime/api/values.h"

namespace ruse::vm {

inline constexpr Expected a_bool = {"bool", TypeKind::boolean, sizeof(bool)};
inline constexpr Expected an_int = {"int", TypeKind::integer, sizeof(int32_t)};
inline constexpr Expected a_float = {"float", TypeKind::real, sizeof(float)};
inline constexpr Expected a_time = {"time", TypeKind::time, sizeof(ruse_time)};
inline constexpr Expected a_vec3 = {"vec3", TypeKind::vec3, sizeof(ruse_vec3)};
inline constexpr Expected an_entity = {"entity?", TypeKind::entity, sizeof(ruse_entity)};

// See WritePlan::form. A layout's address is a multiple of 4, and the others are not.
inline uint64_t form_of(const Expected& expected) {
  if (expected.layout != nullptr) return reinterpret_cast<uintptr_t>(expected.layout);
  if (expected.name != nullptr) return static_cast<uint64_t>(expected.kind) * 4 + 1;
  return std::min<uint64_t>(expected.size, UINT64_MAX / 4) * 4 + 2;
}

// Checks everything, and leaves a plan for the next such write if it can.
ruse_status set_key(ruse_world* world, ruse_entity entity, ruse_key handle, const void* value,
                    const Expected& expected);

}  // namespace ruse::vm
