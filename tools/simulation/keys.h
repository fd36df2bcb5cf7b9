// Keys and their fields, by the names that the command line gives. These throw a Failure.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/simulation/literal.h"
#include "tools/simulation/values.h"

namespace ruse::tools {

// What `stats.home.x` names: a row of `keys` or of `externs`, and a part of its value, which may be the whole.
struct ValuePath {
  uint32_t row = 0;
  ruse_type whole_type = 0;
  vm::TypeInfo type;
  uint32_t offset = 0;
};

// Among the keys that agents of this type carry; with RUSE_NOT_FOUND, among all.
std::optional<ValuePath> find_key(const ruse_program* program, ruse_agent_type type, const std::string& path);
// The path leads into the query's result.
std::optional<ValuePath> find_query(const ruse_program* program, const std::string& path);

// Whether its type is `entity` or `entity?`.
bool holds_entity(const Tables& tables, const ValuePath& path);

// The checker's form of a type of the tables, which keeps its element types alive.
std::shared_ptr<const model::Type> model_type_of(const Tables& tables, const vm::TypeInfo& type);

// The bytes of the part that the path names. `name` is for the message, and `script` is as in literal.h.
std::vector<uint8_t> parse_value_for(const std::string& name, ruse_world* world, const ValuePath& path,
                                     std::string_view text, const model::Program* script);
// The key's other fields keep their values. For a world sense, the agent does not matter.
void write_key(ruse_world* world, ruse_entity agent, const ValuePath& key, std::span<const uint8_t> part);

// Gives each world sense the value that the script starts it with.
void reset_world_senses(ruse_world* world);

// Writes a world sense, or a key of those agents that carry it. It throws if none does. `named` is the entity whose
// name the value is, if there is one.
void set_key(ruse_world* world, const std::vector<ruse_entity>& agents, const std::string& path, std::string_view value,
             const model::Program* script, ruse_entity named = RUSE_NO_ENTITY);

// Whether it is private to a module of the standard library, and so means little to a designer.
bool is_internal_key(const Tables& tables, ruse_key key);

}  // namespace ruse::tools
