#include "tools/simulation/values.h"

#include <fmt/core.h>

#include "compiler/driver/standard_library.h"
#include "tools/common/failure.h"
#include "vm/runtime/api/checks.h"
#include "vm/runtime/state/display.h"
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
  return text_from([&](char* buffer, size_t size) {
    vm::Text text(buffer, size);
    vm::write_value(text, vm::world_of(world).state, type, static_cast<const uint8_t*>(value), vm::Spelling::source);
    return text.length();
  });
}

std::string format_values(const ruse_world* world, uint32_t format, const uint8_t* values) {
  const vm::FormatInfo& info = vm::image_of(ruse_world_program(world)).tables.formats[format];
  return text_from([&](char* buffer, size_t size) {
    vm::Text text(buffer, size);
    vm::write_print(text, vm::world_of(world).state, info, values);
    return text.length();
  });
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

void set_key(ruse_world* world, const std::vector<ruse_entity>& agents, const std::string& key,
             std::string_view value) {
  const ruse_program* program = ruse_world_program(world);
  const ruse_key index = ruse_key_find(program, key.c_str());
  ruse_key_info info;
  if (!ruse_key_describe(program, index, &info)) throw Failure(fmt::format("there is no key or sense `{}`", key));

  const std::vector<uint8_t> bytes = parse_value_for(key, world, info.type, value);
  bool is_carried = false;
  for (const ruse_entity agent : agents) {
    ruse_agent_info about;
    if (!ruse_agent_describe(world, agent, &about) || !ruse_agent_type_carries(program, about.type, index)) continue;
    is_carried = true;
    if (ruse_key_write(world, agent, index, bytes.data(), bytes.size()) != RUSE_OK)
      throw Failure(ruse_world_error(world));
  }
  if (!is_carried) throw Failure(fmt::format("setting `{}` would do nothing: no agent here reads or writes it", key));
}

}  // namespace ruse::tools
