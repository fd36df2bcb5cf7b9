// The game that is played when there is none: some agents, alone with their stand-ins.
#pragma once

#include <string>
#include <vector>

#include "tools/simulation/game.h"

namespace ruse::tools {

class Sandbox : public Game {
 public:
  // With no names, it spawns the first agent of the main file.
  explicit Sandbox(std::vector<std::string> agent_types) : agent_types_(std::move(agent_types)) {}

  void populate(ruse_world* world) override;

 private:
  std::vector<std::string> agent_types_;
};

}  // namespace ruse::tools
