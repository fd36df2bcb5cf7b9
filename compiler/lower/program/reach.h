// What an agent type can run, and which timers it needs there.
//
// A start of a behaviour sets a timer for each `since` in the program that matches it. An agent type keeps only those
// that its own code reads, so what it costs does not depend on what other types ask.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "compiler/model/model.h"

namespace ruse::lower {

using Timers = std::vector<const model::Timer*>;
// By timer: the behaviours whose start can set it.
using TimerSetters = std::unordered_map<const model::Timer*, std::vector<const model::Behaviour*>>;

TimerSetters find_timer_setters(const model::Program& program);
// Sorts them by name, and removes duplicates.
void sort_timers(Timers& timers);

// What one behaviour, function or agent type uses directly.
struct DirectUses {
  std::vector<const model::Behaviour*> started;  // with those that its subtrees start
  std::vector<const model::Behaviour*> asked;    // by `ready`
  std::vector<const model::Function*> called;
  Timers timers;  // that `since` or a cooldown reads
};

struct Reach {
  struct Start {
    const model::Behaviour* behaviour;
    Timers sets;  // where the arguments match
  };
  std::vector<Start> starts;  // in post-order: each comes after all that it can start
  Timers timers;              // all that the agent reads
};

class ReachFinder {
 public:
  // With no `setters`, a start sets all of its behaviour's timers, as it did in version 1.
  explicit ReachFinder(const TimerSetters* setters) : setters_(setters) {}

  Reach find(const model::Agent& agent);
  const DirectUses& uses_of(const model::Behaviour& behaviour);

 private:
  struct Visit {
    uint32_t height;  // how many behaviours deep it goes
    size_t start;     // its index in Reach::starts
  };

  const DirectUses& uses_of(const model::Function& function);
  // Returns its height.
  uint32_t add(Reach& reach, const model::Behaviour* behaviour, uint32_t above);
  Timers timers_read(std::vector<const DirectUses*> pending);
  void choose_timers_to_set(Reach& reach) const;

  const TimerSetters* setters_;
  std::unordered_map<const void*, DirectUses> uses_;
  std::unordered_map<const model::Behaviour*, Visit> visits_;  // of the latest search
};

}  // namespace ruse::lower
