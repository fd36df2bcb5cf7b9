#include "tools/simulation/key_setter.h"

#include <fmt/format.h>

#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "tools/simulation/arena_game.h"
#include "tools/simulation/keys.h"
#include "tools/terminal/console.h"

namespace ruse::tools {
namespace {

bool is_for(Simulation& simulation, const KeySetting& setting, ruse_entity agent) {
  ruse_agent_info about;
  if (!ruse_agent_describe(simulation.world(), agent, &about)) return false;
  if (setting.body)
    return dynamic_cast<const ArenaGame&>(simulation.game()).arena().state().bodies[*setting.body].entity == agent;
  return setting.type.empty() || about.type == ruse_agent_type_find(simulation.program(), setting.type.c_str());
}

ruse_entity named_by(Simulation& simulation, const KeySetting& setting) {
  return simulation.game().find_named(trimmed(setting.value));
}

}  // namespace

void KeySetter::start(Simulation& simulation) const {
  for (const KeySetting& setting : settings_) {
    if (!setting.type.empty()) check_for_type(simulation, setting);
    set(simulation, setting, simulation.agents());
  }
}

// The type's first agent may come late or never, and a mistake should be reported before the run.
void KeySetter::check_for_type(Simulation& simulation, const KeySetting& setting) const {
  const ruse_agent_type type = ruse_agent_type_find(simulation.program(), setting.type.c_str());
  const std::optional<ValuePath> key = find_key(simulation.program(), type, setting.key);
  if (!key || (holds_entity(simulation.tables(), *key) && named_by(simulation, setting) != RUSE_NO_ENTITY)) return;
  try {
    parse_literal(setting.value, *model_type_of(simulation.tables(), key->type), script_);
  } catch (const Failure& failure) {
    throw Failure(fmt::format("cannot set `{}.{}`: {}", setting.type, setting.key, failure.what()));
  }
}

void KeySetter::set(Simulation& simulation, const KeySetting& setting, std::vector<ruse_entity> agents) const {
  std::erase_if(agents, [&](ruse_entity agent) { return !is_for(simulation, setting, agent); });
  if (agents.empty() && (setting.body || !setting.type.empty())) return;
  set_key(simulation.world(), agents, setting.key, setting.value, script_, named_by(simulation, setting));
}

void KeySetter::on_script_spawn(Simulation& /*simulation*/, const ruse_script_spawn& spawn) {
  spawned_.push_back(spawn.agent);
}

void KeySetter::after_tick(Simulation& simulation) {
  if (spawned_.empty()) return;
  const std::vector<ruse_entity> spawned = std::exchange(spawned_, {});
  for (const KeySetting& setting : settings_) {
    try {
      if (!setting.type.empty()) set(simulation, setting, spawned);
    } catch (const Failure& failure) {
      // It was checked at the start, so a reload has changed the key since. That should not end the run.
      report_error(failure.what());
    }
  }
}

}  // namespace ruse::tools
