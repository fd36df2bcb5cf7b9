#include "tools/simulation/sandbox.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/syntax/utf8.h"
#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "tools/simulation/simulation.h"

namespace ruse::tools {
namespace {

std::vector<ruse_agent_type_info> agent_types_of(const ruse_program* program) {
  std::vector<ruse_agent_type_info> types;
  for (ruse_agent_type_info info; ruse_agent_type_describe(program, static_cast<uint32_t>(types.size()), &info);) {
    types.push_back(info);
  }
  return types;
}

// Imported agents come first, so the last one is in the main file if any is.
ruse_agent_type default_type(const ruse_program* program) {
  const std::vector<ruse_agent_type_info> types = agent_types_of(program);
  for (ruse_agent_type type = 0; type < types.size(); ++type) {
    if (std::string_view(types[type].position.file) == types.back().position.file) return type;
  }
  return RUSE_NOT_FOUND;
}

ruse_entity spawn_in(ruse_world* world, ruse_agent_type type) {
  ruse_entity agent = RUSE_NO_ENTITY;
  if (ruse_agent_spawn(world, type, 0, &agent) != RUSE_OK) throw Failure(ruse_world_error(world));
  return agent;
}

[[noreturn]] void refuse_agent(const ruse_program* program, const std::string& name) {
  std::vector<std::string> names;
  for (const ruse_agent_type_info& known : agent_types_of(program)) names.emplace_back(known.name);
  throw Failure(fmt::format("there is no agent `{}`; the program has {}", printable(name), joined(names, ", ")));
}

}  // namespace

ruse_agent_type Sandbox::type_of(const ruse_program* program, size_t number) const {
  return agent_types_.empty() ? default_type(program)
                              : ruse_agent_type_find(program, syntax::to_nfc(agent_types_[number]).c_str());
}

void Sandbox::populate(ruse_world* world) {
  const ruse_program* program = ruse_world_program(world);
  if (default_type(program) == RUSE_NOT_FOUND)
    throw Failure("there is no agent to run; declare one, as in `agent Boss { run Battle }`");
  for (size_t number = 0; number < std::max<size_t>(agent_types_.size(), 1); ++number) {
    const ruse_agent_type type = type_of(program, number);
    if (type == RUSE_NOT_FOUND) refuse_agent(program, agent_types_[number]);
    agents_.push_back(spawn_in(world, type));
  }
}

std::vector<ruse_entity> Sandbox::respawn_stopped(ruse_world* world) {
  std::vector<ruse_entity> fresh;
  for (size_t number = 0; number < agents_.size(); ++number) {
    const ruse_agent_type type = type_of(ruse_world_program(world), number);
    if (has_stacks(world, agents_[number]) || type == RUSE_NOT_FOUND) continue;
    ruse_entity_destroy(world, agents_[number]);
    agents_[number] = fresh.emplace_back(spawn_in(world, type));
  }
  return fresh;
}

}  // namespace ruse::tools
