// What a reload kept, restarted, dropped and tuned.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/simulation/simulation.h"

namespace ruse::tools {

class ChangeReport : public Observer {
 public:
  void on_change(Simulation& simulation, const ruse_change& change) override;
  // A line for each kind of change since the last call, such as "restarted Battle, LightCombo".
  std::vector<std::string> take_lines();
  void forget(ruse_change_kind kind);

 private:
  // In the order in which they are shown. `tuned` and `not_tuned` are for keys whose starting values were edited.
  enum class Line : uint8_t { kept, restarted, dropped, added, tuned, not_tuned, revived };

  static std::optional<Line> line_for(const ruse_change& change);
  static std::string text_of(Line line, const std::vector<std::string>& names);

  std::map<Line, std::vector<std::string>> names_;
};

}  // namespace ruse::tools
