#include "tools/repl/past.h"

#include <fmt/format.h>

#include "tools/common/failure.h"
#include "tools/simulation/values.h"

namespace ruse::tools {
namespace {

class Muting {
 public:
  explicit Muting(Simulation& simulation) : simulation_(simulation) { simulation_.set_muted(true); }
  ~Muting() { simulation_.set_muted(false); }
  Muting(const Muting&) = delete;
  Muting& operator=(const Muting&) = delete;

 private:
  Simulation& simulation_;
};

}  // namespace

void Past::remember(Simulation& simulation) {
  moments_.push_back({ruse_world_tick_count(simulation.world()), simulation.shared_program(), simulation.save(),
                      simulation.game().save()});
  bytes_ += moments_.back().bytes();
  while (bytes_ > max_bytes && moments_.size() > 1) {
    bytes_ -= moments_.front().bytes();
    moments_.pop_front();
  }
}

void Past::undo_advance(Simulation& simulation) {
  if (moments_.empty()) throw Failure("there is no `advance` to undo");
  return_to(simulation, moments_.back().ticks);
}

void Past::rewind(Simulation& simulation, uint64_t ticks) {
  const uint64_t now = ruse_world_tick_count(simulation.world());
  const uint64_t known = moments_.empty() ? 0 : now - moments_.front().ticks;
  if (ticks > known) {
    const auto length = static_cast<ruse_time>(known * RUSE_SECOND / simulation.settings().rate);
    throw Failure(fmt::format("only the last {} can be rewound", format_time(length)));
  }
  if (ticks > 0) return_to(simulation, now - ticks);
}

void Past::return_to(Simulation& simulation, uint64_t ticks) {
  size_t index = moments_.size() - 1;
  while (moments_[index].ticks > ticks) --index;
  const Moment& moment = moments_[index];
  const driver::Program current = simulation.shared_program();
  {
    const Muting muting(simulation);
    simulation.reload(moment.program);
    simulation.load(moment.world);
    simulation.game().load(simulation.world(), moment.game);
    while (ruse_world_tick_count(simulation.world()) < ticks) simulation.tick();
    simulation.game().take_news();
  }
  simulation.reload(current);
  while (!moments_.empty() && moments_.back().ticks >= ticks) {
    bytes_ -= moments_.back().bytes();
    moments_.pop_back();
  }
}

}  // namespace ruse::tools
