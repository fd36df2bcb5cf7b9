#include "tools/simulation/sandbox.h"

#include <fmt/core.h>

#include "tools/common/failure.h"
#include "tools/common/text.h"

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
std::string default_agent(const std::vector<ruse_agent_type_info>& types) {
  for (const ruse_agent_type_info& type : types) {
    if (std::string_view(type.position.file) == types.back().position.file) return type.name;
  }
  throw Failure("there is no agent to run; declare one, as in `agent Boss { run Battle }`");
}

}  // namespace

void Sandbox::populate(ruse_world* world) {
  const ruse_program* program = ruse_world_program(world);
  const std::vector<ruse_agent_type_info> types = agent_types_of(program);
  if (agent_types_.empty() || types.empty()) agent_types_ = {default_agent(types)};
  for (const std::string& name : agent_types_) {
    const ruse_agent_type type = ruse_agent_type_find(program, name.c_str());
    if (type == RUSE_NOT_FOUND) {
      std::vector<std::string> names;
      names.reserve(types.size());
      for (const ruse_agent_type_info& known : types) names.emplace_back(known.name);
      throw Failure(fmt::format("there is no agent `{}`; the program has {}", name, joined(names, ", ")));
    }
    ruse_entity agent = RUSE_NO_ENTITY;
    if (ruse_agent_spawn(world, type, 0, &agent) != RUSE_OK) throw Failure(ruse_world_error(world));
  }
}

}  // namespace ruse::tools
