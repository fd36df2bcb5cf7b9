// The names that the language itself gives.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "compiler/model/formula.h"

namespace ruse::check {

struct BuiltInCall;

struct BuiltIn {
  enum class Kind : uint8_t { value, function, test_function, type, list_member, map_member, vec3_member };
  Kind kind{};
  std::string_view name;
  std::string_view signature;  // a function's parameters and their types are read from it
  std::string_view doc;

  // What a function does is a formula or an operator, unless its check makes something else of the call.
  model::Formula formula{};
  model::Operator op{};
  // For a function whose signature does not give every type.
  const model::Expression* (*check)(const BuiltInCall&) = nullptr;
};

std::span<const BuiltIn> built_ins();
// Null if there is none of that kind.
const BuiltIn* find_built_in(BuiltIn::Kind kind, std::string_view name);

}  // namespace ruse::check
