// What a real game answered in one tick of its recording.
//
// A recording has the answers but not the arguments, and the twin may not have come to the call yet. So a second replay
// plays the whole tick, and listens in.
#pragma once

#include <optional>
#include <vector>

#include "tools/debug/parcel.h"
#include "tools/debug/twin.h"

namespace ruse::tools {

class RecordedAnswers {
 public:
  // To the next such call in the twin's tick, or else to the last. Nothing if the agent made none.
  std::optional<Parcel> find(const Twin& twin, const Query& query);

 private:
  struct Answer {
    Query query;
    Parcel result;
    uint64_t calls;  // with this one
  };

  void play_tick_of(const Twin& twin);
  void hear(const CallTap::Call& call);

  CallTap tap_{[this](const CallTap::Call& call) { hear(call); }};
  std::optional<Replay> replay_;
  std::optional<uint64_t> step_;  // the tick that the answers are of, counted from 1
  bool is_listening_ = false;
  std::vector<Answer> answers_;
};

}  // namespace ruse::tools
