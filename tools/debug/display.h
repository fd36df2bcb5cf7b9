// Values and keys as a debugger shows them: entities go by name, and containers open up.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/debug/twin.h"

namespace ruse::tools {

struct Display {
  std::string name, text, type;
  std::vector<Display> parts;
  std::string path;  // by which `--set` would name it, if it is a key or a field of one
};

using EntityNamer = std::function<std::string(ruse_entity)>;
Display display_of(const ruse_world* world, std::string name, ruse_type type, const uint8_t* bytes,
                   const EntityNamer& name_of);
Display display_of(Twin& twin, const Variable& variable);

// Nothing if the agent does not carry it.
std::optional<std::vector<uint8_t>> read_key_of(ruse_world* world, ruse_entity agent, ruse_key key);

enum class KeyGroup : uint8_t { keys, senses, cooldowns, internal };
std::vector<Display> display_keys(Twin& twin, ruse_entity agent, KeyGroup group);

// Calls `visit` with the place of each string and each entity in a value.
void for_each_handle(const Tables& tables, ruse_type type, uint32_t offset,
                     const std::function<void(vm::TypeKind, uint32_t offset)>& visit);

}  // namespace ruse::tools
