#include "tools/odds/situation.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "tools/odds/bare_game.h"
#include "tools/simulation/values.h"

namespace ruse::tools {
namespace {

constexpr std::string_view since_prefix = "since(";

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

bool is_named(const Tables& tables, const vm::NodeInfo& node, std::string_view behaviour) {
  return vm::is_behaviour(node.kind) && without_arguments(text_of(tables, node.name)) == behaviour;
}

// For each agent type. A node's children are earlier rows, so one pass finds all that lead to the behaviour.
std::vector<bool> are_able_to_run(const Tables& tables, std::string_view behaviour) {
  std::vector<bool> leads_there;
  for (const vm::NodeInfo& node : tables.nodes) {
    bool leads = is_named(tables, node, behaviour);
    for (const vm::StateInfo& state : tables.states[node.states]) {
      for (const vm::ChildInfo& child : tables.children[state.children]) leads = leads || leads_there[child.node];
    }
    leads_there.push_back(leads);
  }
  std::vector<bool> able;
  for (const vm::AgentInfo& agent : tables.agents) {
    const vm::View<vm::StackInfo> stacks = tables.stacks[agent.stacks];
    able.push_back(
        std::any_of(stacks.begin(), stacks.end(), [&](const vm::StackInfo& stack) { return leads_there[stack.node]; }));
  }
  return able;
}

// A start of `Attack(3000)` is also one of `Attack`.
Effect apply_since(Simulation& simulation, ruse_entity agent, const std::string& step, const std::string& value) {
  const std::optional<ruse_time> ago = parse_time(value);
  if (!ago || *ago < 0) throw Failure(fmt::format("`{}` is not a time, such as 4s, since `{}` started", value, step));
  const std::string behaviour = without_arguments(step);
  const Tables& tables = simulation.tables();
  const auto is_behaviour = [&](const vm::NodeInfo& node) { return is_named(tables, node, behaviour); };
  Effect effect =
      std::any_of(tables.nodes.begin(), tables.nodes.end(), is_behaviour) ? Effect::unused : Effect::unknown;
  ruse_key_info info;
  for (ruse_key key = 0; ruse_key_describe(simulation.program(), key, &info); ++key) {
    if (info.kind != RUSE_KEY_TIMER || (without_spaces(info.name) != step && info.name != behaviour)) continue;
    ruse_time start = 0;
    if (ruse_key_read(simulation.world(), agent, key, &start, sizeof start) != RUSE_OK) continue;
    start = std::max(start, simulation.next_tick_time() - *ago);
    simulation.require(ruse_key_write(simulation.world(), agent, key, &start, sizeof start));
    effect = Effect::applied;
  }
  return effect;
}

}  // namespace

std::string probe_declaration(std::string_view step) {
  return fmt::format("\nagent {} {{ run {} }}\n", probe_name, step);
}

ruse_entity spawn_probe_like(Simulation& simulation, ruse_entity model) {
  ruse_world* world = simulation.world();
  for (const ruse_entity other : simulation.agents())
    simulation.require(ruse_agent_set_period(world, other, RUSE_PAUSED));
  ruse_agent_info about{.team = 0};
  ruse_agent_describe(world, model, &about);
  const ruse_entity probe = simulation.spawn(ruse_agent_type_find(simulation.program(), probe_name), about.team);
  ruse_key_info info;
  for (ruse_key key = 0; ruse_key_describe(simulation.program(), key, &info); ++key) {
    std::vector<uint8_t> value(simulation.tables().types[info.type].size);
    if (ruse_key_read(world, model, key, value.data(), value.size()) == RUSE_OK)
      simulation.require(ruse_key_write(world, probe, key, value.data(), value.size()));
  }
  return probe;
}

bool can_run(const Simulation& simulation, ruse_agent_type type, std::string_view behaviour) {
  return are_able_to_run(simulation.tables(), behaviour)[type];
}

ruse_agent_type first_to_run(const Simulation& simulation, std::string_view behaviour) {
  std::vector<bool> able = are_able_to_run(simulation.tables(), behaviour);
  able[ruse_agent_type_find(simulation.program(), probe_name)] = false;
  const auto first = std::find(able.begin(), able.end(), true);
  return first == able.end() ? RUSE_NOT_FOUND : static_cast<ruse_agent_type>(first - able.begin());
}

ruse_type type_of(const ruse_program* program, const std::string& name) {
  ruse_key_info key;
  if (ruse_key_describe(program, ruse_key_find(program, name.c_str()), &key) && key.kind != RUSE_KEY_TIMER)
    return key.type;
  ruse_extern_info query;
  return ruse_extern_describe(program, ruse_extern_find(program, name.c_str()), &query) ? query.result : RUSE_NOT_FOUND;
}

Effect apply(Simulation& simulation, ruse_entity agent, const Fact& fact) {
  if (fact.name.starts_with(since_prefix) && fact.name.ends_with(')')) {
    const std::string step = fact.name.substr(since_prefix.size(), fact.name.size() - since_prefix.size() - 1);
    return apply_since(simulation, agent, without_spaces(step), fact.value);
  }
  const ruse_program* program = simulation.program();
  const ruse_type type = type_of(program, fact.name);
  if (type == RUSE_NOT_FOUND) return Effect::unknown;
  std::vector<uint8_t> value = parse_value_for(fact.name, simulation.world(), type, fact.value);
  const ruse_key key = ruse_key_find(program, fact.name.c_str());
  if (key == RUSE_NOT_FOUND) {
    static_cast<BareGame&>(simulation.game()).answer(fact.name, std::move(value));
    return Effect::applied;
  }
  simulation.require(ruse_key_write(simulation.world(), agent, key, value.data(), value.size()));
  ruse_agent_info about;
  ruse_agent_describe(simulation.world(), agent, &about);
  return ruse_agent_type_carries(program, about.type, key) ? Effect::applied : Effect::unused;
}

std::vector<std::string> fact_names(const ruse_program* program) {
  std::vector<std::string> names;
  ruse_key_info key;
  for (ruse_key index = 0; ruse_key_describe(program, index, &key); ++index)
    names.push_back(key.kind == RUSE_KEY_TIMER ? fmt::format("since({})", key.name) : key.name);
  ruse_extern_info query;
  for (ruse_extern index = 0; ruse_extern_describe(program, index, &query); ++index) {
    if (query.kind == RUSE_EXTERN_QUERY) names.emplace_back(query.name);
  }
  return names;
}

}  // namespace ruse::tools
