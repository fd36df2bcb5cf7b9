#include "tools/view/lineage.h"

namespace ruse::tools {

void Lineage::note_step(const ruse_world* world) {
  steps_by_hash_[ruse_world_hash(world)] = std::ssize(times_);
  times_.push_back(ruse_world_now(world));
}

// A recording does not say where a save was made. The state hash finds the step, even one that had been undone. If the
// game changed the world between the tick and the save, the hash is new, and the time has to do.
int64_t Lineage::note_load(const ruse_world* world) {
  const int64_t next = std::ssize(times_);
  int64_t from = before(next);
  if (const auto same = steps_by_hash_.find(ruse_world_hash(world)); same != steps_by_hash_.end()) {
    from = same->second;
  } else if (ruse_world_tick_count(world) == 0) {
    from = -1;
  } else {
    while (from >= 0 && times_[from] > ruse_world_now(world)) from = before(from);
  }
  rollbacks_.erase(next);
  if (from != next - 1) rollbacks_[next] = from;
  return from;
}

int64_t Lineage::before(int64_t step) const {
  const auto rollback = rollbacks_.find(step);
  return rollback != rollbacks_.end() ? rollback->second : step - 1;
}

}  // namespace ruse::tools
