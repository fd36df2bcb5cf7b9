// A workload on Ruse, through the public C API, as a game would run it.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "bench/engines/second_thread.h"
#include "bench/engines/world.h"
#include "bench/game/game.h"

namespace ruse::bench {

enum class Threads : uint8_t { one, two };

class RuseMinds final : public Minds {
 public:
  RuseMinds(const Game& game, driver::Program program, Threads threads = Threads::one);

  void tick(int tick, std::span<const Event> events) override;
  size_t bytes() override { return world_.bytes(); }
  const World& world() const { return world_; }

 private:
  ruse_world_def define_world();

  uint32_t first_index_ = 0;  // of the first agent's entity; the others follow it
  std::array<ruse_binding, 2> bindings_{};
  std::unique_ptr<SecondThread> second_thread_;
  World world_;
  std::vector<ruse_entity> agents_;
  std::array<ruse_event, 4> events_{};  // by EventKind
};

}  // namespace ruse::bench
