// Where a step ends. It follows one agent, however long that waits, and passes over what runs side by side.
#pragma once

#include <vector>

#include "tools/debug/twin.h"

namespace ruse::tools {

class Step {
 public:
  enum class Kind : uint8_t { over, into, out };

  // From where the agent is at the twin's moment.
  Step(Twin& twin, ruse_entity agent, Kind kind, bool enters_library);

  // Whether it may end at the twin's moment. The rule is the same in both directions, so a step back ends at the last
  // such moment before it began.
  bool ends_here(Twin& twin) const;
  ruse_entity agent() const { return agent_; }

 private:
  ruse_entity agent_;
  Kind kind_;
  bool enters_library_;
  std::vector<uint64_t> origin_;  // the frames and calls that it began in, outermost first
};

}  // namespace ruse::tools
