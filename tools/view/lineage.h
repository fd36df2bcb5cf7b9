// Which step each step follows from. It is the one before, unless the game rolled back or loaded a save between them.
#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "ruse.h"

namespace ruse::tools {

class Lineage {
 public:
  void note_step(const ruse_world* world);
  // Gives the step that the loaded world goes on from, or -1 if it is older than them all.
  int64_t note_load(const ruse_world* world);

  // From each step that does not follow from the one before, to the one that it does follow from.
  const std::map<int64_t, int64_t>& rollbacks() const { return rollbacks_; }

 private:
  int64_t before(int64_t step) const;

  std::vector<ruse_time> times_;
  std::unordered_map<uint64_t, int64_t> steps_by_hash_;
  std::map<int64_t, int64_t> rollbacks_;
};

}  // namespace ruse::tools
