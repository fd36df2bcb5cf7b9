#include "tools/odds/situation.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/common/failure.h"
#include "tools/common/names.h"
#include "tools/common/text.h"
#include "tools/odds/bare_game.h"
#include "tools/odds/since.h"

namespace ruse::tools {
namespace {

constexpr std::string_view since_prefix = "since(";

bool is_named(const Tables& tables, const vm::NodeInfo& node, const NameMatch& behaviour) {
  return vm::is_behaviour(node.kind) && behaviour.fits(without_arguments(text_of(tables, node.name)));
}

// For each agent type. A node's children are earlier rows, so one pass finds all that lead to the behaviour.
std::vector<bool> are_able_to_run(const Tables& tables, std::string_view behaviour) {
  const NameMatch match(behaviour);
  std::vector<bool> leads_there;
  for (const vm::NodeInfo& node : tables.nodes) {
    bool leads = is_named(tables, node, match);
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

Effect apply_since(Simulation& simulation, ruse_entity agent, const std::string& step, const std::string& value,
                   const model::Program& script) {
  const std::optional<ruse_time> ago = find_time(value, &script);
  if (!ago || *ago < 0) throw Failure(fmt::format("`{}` is not a time, such as 4s, since `{}` started", value, step));
  std::optional<std::vector<const model::Timer*>> timers;
  try {
    timers = timers_set_by(trimmed(step), script);
  } catch (const Failure& failure) {
    throw Failure(fmt::format("cannot say when `{}` started: {}", step, failure.what()));
  }
  if (!timers) return Effect::unknown;
  const Tables& tables = simulation.tables();
  Effect effect = Effect::unused;
  for (ruse_key key = 0; key < tables.keys.size(); ++key) {
    const vm::KeyInfo& info = tables.keys[key];
    if (info.kind != vm::KeyKind::timer ||
        std::ranges::count(*timers, text_of(tables, info.name), &model::Timer::full_name) == 0)
      continue;
    ruse_time start = 0;
    if (ruse_key_read(simulation.world(), agent, key, &start, sizeof start) != RUSE_OK) continue;
    start = std::max(start, simulation.next_tick_time() - *ago);
    simulation.require(ruse_key_write(simulation.world(), agent, key, &start, sizeof start));
    effect = Effect::applied;
  }
  return effect;
}

}  // namespace

std::string probe_declaration(std::string_view step, std::string_view base) {
  return fmt::format("\nagent {}{}{} {{ run {} }}\n", probe_name, base.empty() ? "" : ": ", base, step);
}

void isolate_probe(model::Program& program) {
  for (const model::Agent*& agent : program.agents) {
    if (agent->name != probe_name || agent->stacks.size() <= 1) continue;
    auto kept = std::make_shared<std::pair<std::shared_ptr<void>, model::Agent>>(program.storage, *agent);
    kept->second.stacks = {agent->stacks.back()};
    agent = &kept->second;
    program.storage = std::move(kept);
  }
}

const model::Agent* find_replacing(const model::Program& script, const Simulation& simulation, ruse_agent_type type) {
  const Tables& tables = simulation.tables();
  if (type >= tables.agents.size()) return nullptr;
  const auto found =
      std::ranges::find(script.agents, text_of(tables, tables.agents[type].name), &model::Agent::full_name);
  return found != script.agents.end() && !(*found)->replacements.empty() ? *found : nullptr;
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
    if (info.kind == RUSE_KEY_WORLD_SENSE) continue;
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

bool is_since(std::string_view name) { return name.starts_with(since_prefix) && name.ends_with(')'); }

std::optional<Subject> subject_of(const Simulation& simulation, ruse_entity agent, const std::string& name) {
  const ruse_program* program = simulation.program();
  ruse_agent_info about;
  ruse_agent_describe(simulation.world(), agent, &about);
  if (const auto key = find_key(program, about.type, name)) return Subject{Subject::Kind::key, *key};
  if (const auto query = find_query(program, name)) return Subject{Subject::Kind::query, *query};
  if (const auto key = find_key(program, RUSE_NOT_FOUND, name)) return Subject{Subject::Kind::unused_key, *key};
  return std::nullopt;
}

Effect apply(Simulation& simulation, ruse_entity agent, const Fact& fact, const model::Program& script) {
  if (is_since(fact.name)) {
    const std::string step = fact.name.substr(since_prefix.size(), fact.name.size() - since_prefix.size() - 1);
    return apply_since(simulation, agent, step, fact.value, script);
  }
  const std::optional<Subject> subject = subject_of(simulation, agent, fact.name);
  if (!subject) return Effect::unknown;
  const ValuePath& path = subject->path;
  const std::vector<uint8_t> value = parse_value_for(fact.name, simulation.world(), path, fact.value, &script);
  switch (subject->kind) {
    case Subject::Kind::key: write_key(simulation.world(), agent, path, value); break;
    case Subject::Kind::query: {
      // Its other fields would have to come from the stand-in, which the answer takes the place of.
      if (value.size() != simulation.tables().types[path.whole_type].size)
        throw Failure(fmt::format("cannot set `{}`: give a query the whole of its answer", fact.name));
      static_cast<BareGame&>(simulation.game()).answer(path.row, value);
      break;
    }
    case Subject::Kind::unused_key: return Effect::unused;
  }
  return Effect::applied;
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
