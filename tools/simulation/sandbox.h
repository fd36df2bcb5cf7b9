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
  std::vector<ruse_entity> respawn_stopped(ruse_world* world) override;

 private:
  // RUSE_NOT_FOUND if the program lacks it.
  ruse_agent_type type_of(const ruse_program* program, size_t number) const;

  std::vector<std::string> agent_types_;
  std::vector<ruse_entity> agents_;  // one for each name, or the default one
};

}  // namespace ruse::tools
