#include "tools/session/values.h"

#include <fmt/core.h>

#include "tools/terminal/escape.h"
#include "tools/terminal/failure.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {

std::string format_value(const ruse_world* world, ruse_type type, const void* value) {
  return text_from(ruse_value_format, world, type, value);
}

std::string format_literal(const ruse_world* world, ruse_type type, const void* value) {
  const std::string text = format_value(world, type, value);
  const vm::TypeKind kind = vm::image_of(ruse_world_program(world)).tables.types[type].kind;
  if (kind == vm::TypeKind::enumeration) return '.' + text;
  return kind == vm::TypeKind::string ? json_string(text) : text;
}

std::string format_values(const ruse_world* world, uint32_t format, const uint8_t* values) {
  const Tables& tables = vm::image_of(ruse_world_program(world)).tables;
  const vm::View<uint32_t> pieces = tables.indices[tables.formats[format].pieces];
  std::string text = text_of(tables, pieces[0]);
  uint32_t piece = 0;
  for (const vm::FieldInfo& field : tables.fields[tables.types[tables.formats[format].values_type].fields]) {
    text += format_value(world, field.type, values + field.offset);
    text += text_of(tables, pieces[++piece]);
  }
  return text;
}

std::string format_time(ruse_time time) {
  std::string text = fmt::format("{}.{:03}", time / RUSE_SECOND, time % RUSE_SECOND / RUSE_MILLISECOND);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text + 's';
}

void set_key(ruse_world* world, const std::vector<ruse_entity>& agents, const std::string& key,
             std::string_view value) {
  const ruse_program* program = ruse_world_program(world);
  const ruse_key index = ruse_key_find(program, key.c_str());
  ruse_key_info info;
  if (!ruse_key_describe(program, index, &info)) throw Failure(fmt::format("there is no key or sense `{}`", key));

  std::vector<uint8_t> bytes;
  try {
    bytes = parse_value(world, info.type, value);
  } catch (const Failure& failure) {
    throw Failure(fmt::format("cannot set `{}`: {}", key, failure.what()));
  }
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
