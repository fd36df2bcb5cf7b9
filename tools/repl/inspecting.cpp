// `:stack`, `:blackboard` and `:variables`.
#include <fmt/format.h>

#include <algorithm>

#include "tools/common/text.h"
#include "tools/repl/repl.h"

namespace ruse::tools {

std::string Repl::heading_of(ruse_entity agent) const {
  std::string heading = describe(StoredValue(agent));
  const auto named = std::find_if(variables_.begin(), variables_.end(),
                                  [&](const auto& entry) { return entry.second.value.entity() == agent; });
  if (named != variables_.end()) heading = named->first + " = " + heading;
  return Console::out.painter()(Style::bold, heading) + " at " + format_time(ruse_world_now(simulation_->world()));
}

void Repl::show_stacks(const std::string& variable) {
  for (const ruse_entity agent : agents_named(variable)) {
    ruse_agent_info info;
    ruse_agent_describe(simulation_->world(), agent, &info);
    const std::string tree = text_from(ruse_agent_format, simulation_->world(), agent);
    const char* idle =
        has_stacks(simulation_->world(), agent) ? "it starts with the next `advance`" : "nothing is running";
    Console::out.line(heading_of(agent));
    Console::out.write(indented(info.faulted ? "stopped on a fault" : tree.empty() ? idle : tree, "  "));
  }
}

void Repl::show_blackboards(const std::string& variable) {
  ruse_world* world = simulation_->world();
  for (const ruse_entity agent : agents_named(variable)) {
    Console::out.line(heading_of(agent));
    ruse_key_info info;
    for (ruse_key key = 0; ruse_key_describe(simulation_->program(), key, &info); ++key) {
      std::vector<uint8_t> value(simulation_->tables().types[info.type].size);
      if (ruse_key_read(world, agent, key, value.data(), value.size()) != RUSE_OK) continue;
      if (info.kind != RUSE_KEY_TIMER) {
        const char* note = info.kind == RUSE_KEY_SENSE         ? "  // sense"
                           : info.kind == RUSE_KEY_WORLD_SENSE ? "  // world sense"
                           : info.kind == RUSE_KEY_SHARED      ? "  // shared"
                                                               : "";
        Console::out.line(fmt::format("  {} = {}{}", info.name, format_literal(world, info.type, value.data()),
                                      Console::out.painter()(Style::faint, note)));
      } else if (const auto start = load_value<ruse_time>(value.data()); start != vm::never_started) {
        Console::out.line(fmt::format("  since({}) = {}", info.name, format_time(ruse_world_now(world) - start)));
      }
    }
  }
}

void Repl::show_variables(const std::string& /*argument*/) {
  for (const auto& [name, variable] : variables_) {
    Console::out.line(fmt::format("{} {}: {} = {}", variable.is_mutable ? "var" : "let", name, variable.type_name,
                                  describe(variable.value)));
  }
}

}  // namespace ruse::tools
