#pragma once

#include <cstdint>
#include <vector>

#include "bench/host/world.h"

namespace ruse::bench {

// The `game` workload.
inline constexpr int game_type_count = 50;
inline constexpr uint32_t game_agents_per_type = 10;
inline constexpr int game_frame_count = 1'200;

// In nanoseconds, for a frame on average.
struct FrameTime {
  double senses = 0, news = 0, tick = 0;

  double whole() const { return senses + news + tick; }
};

// Times the parts of a Battle's frames. Every round plays the same frames, so each part of each frame keeps its least
// time. That drops the moments in which another process had the core.
class FrameTimer {
 public:
  FrameTimer(Program program, int frame_count);

  // Throws a std::runtime_error if this round's checksum is not that of the last.
  void play_round();

  FrameTime least() const;
  uint64_t checksum() const { return checksum_; }
  uint32_t agent_count() const { return agent_count_; }
  size_t world_bytes() const { return world_bytes_; }

 private:
  Program program_;
  std::vector<FrameTime> frames_;
  uint64_t checksum_ = 0;
  uint32_t agent_count_ = 0;
  size_t world_bytes_ = 0;
};

}  // namespace ruse::bench
