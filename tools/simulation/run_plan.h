// What `--set` means in a scene: which of its names are fields of the scene, and whose keys the others are.
#pragma once

#include <string>
#include <vector>

#include "tools/simulation/key_setter.h"

namespace ruse::tools {

// "key=value"
struct Setting {
  std::string key;
  std::string value;
};

// All that a run starts from, but for its seed.
struct RunPlan {
  driver::Program program;
  const model::Program* script = nullptr;  // null for bytecode
  Scene scene;
  std::vector<KeySetting> keys;
};

// These take a plan that has no settings yet, and throw a Failure.

RunPlan with_settings(RunPlan plan, const std::vector<Setting>& settings);
// Whether the name means anything there. It does not throw.
bool can_set(const RunPlan& plan, const std::string& name);
// The members of the enum that the name holds, or "false" and "true". Empty if it is of another type.
std::vector<std::string> every_value_of(const RunPlan& plan, const std::string& name);

}  // namespace ruse::tools
