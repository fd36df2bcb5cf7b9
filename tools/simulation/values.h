// Scripts' values as text, and back.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ruse.h"
#include "tools/simulation/literal.h"
#include "vm/format/short_names.h"
#include "vm/format/view.h"

namespace ruse::tools {

using Tables = vm::Tables<vm::View>;

inline const char* text_of(const Tables& tables, uint32_t string) {
  return &tables.text[tables.strings[string].offset];
}

// What people are shown for a row's full name: the shortest tail that means it.
template <class Row>
const char* shown_name(const Tables& tables, const Row& row) {
  return text_of(tables, vm::short_name(tables, row));
}

template <class T>
T load_value(const void* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

// The whole text of a function that writes as snprintf does: text_from(ruse_type_format, program, type).
template <class Function, class... Arguments>
std::string text_from(Function function, Arguments... arguments) {
  std::string text(80, '\0');
  const size_t size = function(arguments..., text.data(), text.size() + 1);
  const bool was_cut = size > text.size();
  text.resize(size);
  if (was_cut) function(arguments..., text.data(), size + 1);
  return text;
}

// Whether a row of `positions` lies in the standard library.
bool is_in_library(const Tables& tables, uint32_t position);

// What a value of type `entity` or `entity?` holds; RUSE_NO_ENTITY for `none`. Nothing for any other type.
std::optional<ruse_entity> entity_in(const Tables& tables, ruse_type type, const void* value);

// As `print` shows it.
std::string format_value(const ruse_world* world, ruse_type type, const void* value);
// As a script would spell it: an enum's member has its dot, and a string its quotes.
std::string format_literal(const ruse_world* world, ruse_type type, const void* value);
// Fills in a row of `formats`.
std::string format_values(const ruse_world* world, uint32_t format, const uint8_t* values);
// "1.5s"
std::string format_time(ruse_time time);

// "succeeded", "timed out"
const char* verb_of(ruse_outcome outcome);

}  // namespace ruse::tools
