// Keeps a build with trace points from running out of the VM's work where the plain build would not.
#pragma once

#include "tools/simulation/simulation.h"

namespace ruse::tools {

// Such a build runs many more bytes of code in each turn of a loop, so each trace point gives the agent all of its work
// back. Only fuel then bounds it, as it does native code. That is safe only for code that the tool has compiled itself.
class WorkRefund final : public Observer {
 public:
  void on_trace(Simulation& simulation, const Trace& trace) override;

  bool is_on = true;
};

}  // namespace ruse::tools
