// A workload on Ruse, through the public C API, as a game would run it.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "bench/engines/second_thread.h"
#include "bench/game/calls.h"
#include "bench/game/game.h"
#include "bench/host/world.h"

namespace ruse::bench {

enum class Threads : uint8_t { one, two };

class RuseMinds final : public Minds {
 public:
  RuseMinds(const Game& game, driver::Program program, Threads threads = Threads::one, Drive drive = Drive::arrays);

  void tick(int tick, std::span<const Event> events) override;
  size_t bytes() override { return world_.bytes(); }
  uint64_t checksum_of_ends() override { return mover_.checksum_of_ends(); }
  const World& world() const { return world_; }

 private:
  ruse_world_def define_world();
  void set_senses();
  void finish_moves(int tick);

  const Game& game_;
  Drive drive_;
  Mover mover_;
  ruse_key distance_ = 0, health_ = 0;
  uint32_t first_index_ = 0;  // of the first agent's entity; the others follow it
  std::array<ruse_binding, 2> bindings_{};
  std::unique_ptr<SecondThread> second_thread_;
  World world_;
  std::vector<ruse_entity> agents_;
  std::array<ruse_event, 4> events_{};  // by EventKind
};

}  // namespace ruse::bench
