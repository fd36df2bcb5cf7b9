#include "tools/simulation/values.h"

#include <fmt/format.h>

#include "compiler/driver/standard_library.h"
#include "tools/common/failure.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {

bool is_in_library(const Tables& tables, uint32_t position) {
  return driver::is_library_path(text_of(tables, tables.positions[position].file));
}

std::optional<ruse_entity> entity_in(const Tables& tables, ruse_type type, const void* value) {
  const vm::TypeInfo& info = tables.types[type];
  const vm::TypeKind kind = info.kind == vm::TypeKind::optional ? tables.types[info.element].kind : info.kind;
  return kind == vm::TypeKind::entity ? std::optional(load_value<ruse_entity>(value)) : std::nullopt;
}

std::string format_value(const ruse_world* world, ruse_type type, const void* value) {
  return text_from(ruse_value_format, world, type, value);
}

std::string format_literal(const ruse_world* world, ruse_type type, const void* value) {
  return text_from(vm::format_as_source, world, type, value);
}

std::string format_values(const ruse_world* world, uint32_t format, const uint8_t* values) {
  return text_from(vm::format_print, world, format, values);
}

std::string format_time(ruse_time time) {
  std::string text = fmt::format("{}.{:03}", time / RUSE_SECOND, time % RUSE_SECOND / RUSE_MILLISECOND);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text + 's';
}

const char* verb_of(ruse_outcome outcome) {
  switch (outcome) {
    case RUSE_OUTCOME_SUCCESS: return "succeeded";
    case RUSE_OUTCOME_FAILURE: return "failed";
    case RUSE_OUTCOME_TIMEOUT: return "timed out";
    case RUSE_OUTCOME_ABORTED: return "was aborted";
  }
  return "ended";
}

}  // namespace ruse::tools
