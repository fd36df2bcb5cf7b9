// The frames that each agent is running, as its trace points tell of them.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "tools/simulation/simulation.h"
#include "tools/why/evidence.h"

namespace ruse::tools {

class Stacks {
 public:
  // A node runs at most once at each base, which counts from the start of the agent.
  struct Live {
    uint32_t node = 0;
    size_t base = 0;
    std::shared_ptr<Frame> frame;
  };

  // Makes the stacks those that the world has, as after a load. Returns the frames that are no longer there.
  std::vector<std::shared_ptr<Frame>> catch_up(Simulation& simulation, const Evidence& evidence);

  // The frame that a node is, or is a part of; null for the parts of an agent.
  std::shared_ptr<Frame> around(ruse_entity agent, uint32_t node, size_t base) const;
  Frame& start(ruse_entity agent, uint32_t node, size_t base);
  void revive(std::shared_ptr<Frame> frame);
  // Null if it was not running.
  std::shared_ptr<Frame> end(ruse_entity agent, uint32_t node, size_t base);

  uint64_t last_id() const { return last_id_; }
  // Parents come before their children.
  const std::vector<Live>& of(ruse_entity agent) const;

 private:
  struct Finder;

  std::map<ruse_entity, std::vector<Live>> running_;
  std::vector<uint32_t> wholes_;  // by node: the one that it is a part of
  uint64_t last_id_ = 0;
};

}  // namespace ruse::tools
