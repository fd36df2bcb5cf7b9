#include "bench/host/frame_timer.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <stdexcept>
#include <utility>

#include "bench/host/battle.h"

namespace ruse::bench {

FrameTimer::FrameTimer(Program program, int frame_count) : program_(std::move(program)) {
  constexpr double never = std::numeric_limits<double>::infinity();
  frames_.assign(frame_count, {never, never, never});
}

void FrameTimer::play_round() {
  // Reading the clock of CPU time is a system call, which would be a large share of a part.
  using Clock = std::chrono::steady_clock;
  Battle battle(program_, game_agents_per_type);
  for (FrameTime& frame : frames_) {
    battle.simulate();
    Clock::time_point start = Clock::now();
    const auto lap = [&](double& least) {
      const Clock::time_point end = Clock::now();
      least = std::min(least, std::chrono::duration<double, std::nano>(end - start).count());
      start = end;
    };
    battle.set_senses();
    lap(frame.senses);
    battle.deliver_news();
    lap(frame.news);
    battle.tick();
    lap(frame.tick);
  }
  if (agent_count_ != 0 && checksum_ != battle.checksum()) throw std::runtime_error("two rounds of `game` differ");
  checksum_ = battle.checksum();
  agent_count_ = battle.agent_count();
  world_bytes_ = battle.world().bytes();
}

FrameTime FrameTimer::least() const {
  FrameTime mean;
  const auto count = static_cast<double>(frames_.size());
  for (const FrameTime& frame : frames_) {
    mean.senses += frame.senses / count;
    mean.news += frame.news / count;
    mean.tick += frame.tick / count;
  }
  return mean;
}

}  // namespace ruse::bench
