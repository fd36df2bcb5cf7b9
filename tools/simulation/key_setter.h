// Gives agents the values that `--set` has for their keys.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/simulation/simulation.h"

namespace ruse::tools {

// It holds names and not handles, so that it outlives a reload. With no `type` and no `body`, it is for every agent.
struct KeySetting {
  std::string key;
  std::string value;
  std::string type;
  std::optional<size_t> body;  // an index into the scene's agents
};

class KeySetter final : public Observer {
 public:
  // `script` is null for bytecode.
  KeySetter(std::vector<KeySetting> settings, const model::Program* script)
      : settings_(std::move(settings)), script_(script) {}

  const std::vector<KeySetting>& settings() const { return settings_; }

  // These throw a Failure.
  void start(Simulation& simulation) const;
  // Only for those among the agents whom the setting is for.
  void set(Simulation& simulation, const KeySetting& setting, std::vector<ruse_entity> agents) const;

  // An agent that a script spawns gets the values for its type before its first tick.
  void on_script_spawn(Simulation& simulation, const ruse_script_spawn& spawn) override;
  void after_tick(Simulation& simulation) override;

 private:
  void check_for_type(Simulation& simulation, const KeySetting& setting) const;

  std::vector<KeySetting> settings_;
  const model::Program* script_;
  std::vector<ruse_entity> spawned_;  // in this tick
};

}  // namespace ruse::tools
