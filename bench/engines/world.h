// A world of the C API that counts its memory, and throws on an error or a fault.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "compiler/driver/program.h"
#include "ruse.h"

namespace ruse::bench {

class World {
 public:
  World(driver::Program program, ruse_world_def def);

  ruse_world* get() const { return world_.get(); }
  const ruse_program* program() const { return program_.get(); }
  size_t bytes() const { return bytes_; }

  void check(ruse_status status) const {
    if (status != RUSE_OK) fail();
  }
  std::vector<ruse_entity> spawn(ruse_agent_type type, uint32_t count) const;
  void tick(int tick) const;

 private:
  [[noreturn]] void fail() const;

  driver::Program program_;
  size_t bytes_ = 0;
  std::string fault_;
  std::unique_ptr<ruse_world, decltype(&ruse_world_destroy)> world_{nullptr, ruse_world_destroy};
};

}  // namespace ruse::bench
