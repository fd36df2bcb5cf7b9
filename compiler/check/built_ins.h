// The names that the language itself gives.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace ruse::check {

struct BuiltIn {
  enum class Kind : uint8_t { value, function, test_function, type, list_member, map_member, vec3_member };
  Kind kind{};
  std::string_view name;
  std::string_view signature;
  std::string_view doc;
};

std::span<const BuiltIn> built_ins();
// Null if there is none of that kind.
const BuiltIn* find_built_in(BuiltIn::Kind kind, std::string_view name);

}  // namespace ruse::check
