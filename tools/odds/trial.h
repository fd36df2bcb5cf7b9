// One run of an agent, up to its first choice or to the end of what that leads to.
#pragma once

#include <memory>
#include <optional>

#include "tools/odds/dice.h"
#include "tools/odds/odds.h"
#include "tools/why/chronicle.h"

namespace ruse::tools {

class Trial : private Observer {
 public:
  struct Result {
    SharedDecision choice;  // null if it reached none
    ruse_time delay = 0;
    Sequence sequence;               // or, in its `ending`, why it reached none
    std::optional<Place> wild_draw;  // one that the dice could not steer
    Place first_draw;
  };

  explicit Trial(const Question& question);

  // Without dice, the agent draws from the stream of that seed.
  Result run(bool follows, LoadedDice* dice, uint64_t seed);

 private:
  void on_trace(Simulation& simulation, const Trace& trace) override;
  void on_fault(Simulation& simulation, const ruse_fault& fault) override;
  void note_draw(const Trace& trace);
  void note_choice();
  void note_start(const SharedFrame& frame);
  void note_end(const SharedFrame& frame);
  bool is_followed(const Frame& frame) const;

  const Question& question_;
  Chronicle chronicle_;
  Simulation simulation_;
  ruse_entity agent_;
  std::unique_ptr<ruse_snapshot, void (*)(ruse_snapshot*)> start_{nullptr, ruse_snapshot_destroy};

  struct Progress {
    bool follows = false;
    LoadedDice* dice = nullptr;
    ruse_time began = 0;
    bool is_over = false;
    uint64_t body = 0;  // the frame whose end is the end of the option
    uint64_t last_named = 0;
    SharedFrame first_to_fail;  // of the latest failure, as it unwinds
    std::string fault;
    Result result;
  } now_;
};

}  // namespace ruse::tools
