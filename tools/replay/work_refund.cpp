#include "tools/replay/work_refund.h"

#include "vm/runtime/world/checks.h"

namespace ruse::tools {

// The tools' worlds have one job.
void WorkRefund::on_trace(Simulation& simulation, const Trace& /*trace*/) {
  vm::Context& context = vm::world_of(simulation.world()).workers[0].context();
  if (is_on) context.work = context.work_budget;
}

}  // namespace ruse::tools
