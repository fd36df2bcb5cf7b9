// What a reload kept, restarted and dropped.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/simulation/simulation.h"

namespace ruse::tools {

class ChangeReport : public Observer {
 public:
  void on_change(Simulation& simulation, const ruse_change& change) override;
  // A line for each kind of change since the last call, such as "restarted Battle, LightCombo".
  std::vector<std::string> take_lines();
  void forget(ruse_change_kind kind) { names_.erase(kind); }

 private:
  std::map<ruse_change_kind, std::vector<std::string>> names_;
};

}  // namespace ruse::tools
