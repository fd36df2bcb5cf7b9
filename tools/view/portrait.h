// One agent's part of the page: its frames, decisions, keys and waits.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "tools/view/pools.h"
#include "tools/view/track.h"
#include "tools/why/evidence.h"

namespace ruse::tools {

class Portrait {
 public:
  Portrait(const Simulation& simulation, ruse_entity agent);

  const std::string& type() const { return type_; }

  void start(const Frame& frame, uint32_t step, Pools& pools);
  void end(const Frame& frame, uint32_t step, Pools& pools);
  // A rollback has taken the frame away.
  void undo(const Frame& frame, uint32_t step, Pools& pools);
  // A rollback has brought back a frame that was running after the step `from`, and had ended since.
  void resume(const Frame& frame, uint32_t step, int64_t from, Pools& pools);
  void decide(const SharedDecision& decision, uint32_t step, Pools& pools);

  struct Moment {
    Simulation& simulation;
    const Evidence& evidence;
    uint32_t step;
    bool is_last;
    size_t most_changes;
  };
  // After each step in which the agent is alive.
  void observe(const Moment& moment, Pools& pools);
  // The program is another, so keys have other numbers.
  void forget_keys() { carried_.clear(); }

  Json json(Pools& pools) const;

 private:
  struct Span {
    int64_t start, end, parent, shape, outcome, ending, cause, end_cause;
    int64_t origin;  // the span in which its frame started: this one, unless it was resumed
    vm::NodeKind kind;
    Place declared;
  };
  struct Key {
    std::string full_name;  // by which it is known again after a reload
    std::string name;
    ruse_key_info info{};
    ruse_key index = 0;
    bool is_internal = false;
    std::vector<uint8_t> bytes;
    Track<std::string> values;
  };

  void find_keys(Simulation& simulation);
  void observe_waits(const Moment& moment, Pools& pools);

  ruse_entity agent_;
  std::string name_, type_;
  std::vector<uint32_t> lives_;  // in pairs: a step in which it came, and the first in which it was gone
  std::vector<Span> spans_;
  std::vector<int64_t> ended_;                          // spans, in the order of their ends
  std::unordered_map<uint64_t, int64_t> span_numbers_;  // by frame, while it runs
  std::vector<int64_t> decisions_;
  std::vector<Key> keys_;
  std::vector<size_t> carried_;
  std::vector<uint8_t> scratch_;
  std::vector<ruse_position> waits_at_;
  std::vector<uint32_t> waits_;
};

}  // namespace ruse::tools
