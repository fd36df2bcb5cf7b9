// A world of the C API that counts its memory, and throws on an error or a fault.
// This folder uses only what release 0.1 has too, so that ../probe can be linked to either runtime.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "ruse.h"

namespace ruse::bench {

using Program = std::shared_ptr<const ruse_program>;

class World {
 public:
  World(Program program, ruse_world_def def);

  ruse_world* get() const { return world_.get(); }
  const ruse_program* program() const { return program_.get(); }
  size_t bytes() const { return bytes_; }

  void check(ruse_status status) const {
    if (status != RUSE_OK) fail();
  }
  std::vector<ruse_entity> spawn(ruse_agent_type type, uint32_t count) const;
  void tick(int tick) const;
  void tick_at(ruse_time now) const;

 private:
  [[noreturn]] void fail() const;

  Program program_;
  size_t bytes_ = 0;
  std::string fault_;
  std::unique_ptr<ruse_world, decltype(&ruse_world_destroy)> world_{nullptr, ruse_world_destroy};
};

}  // namespace ruse::bench
