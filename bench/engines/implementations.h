// Every way in which the benchmark runs a workload.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "bench/game/game.h"
#include "compiler/driver/program.h"

namespace ruse::bench {

struct Implementation {
  std::string_view name;
  std::string_view title;
  std::unique_ptr<Minds> (*make)(const Game& game);
  bool only_boss = false;

  bool runs(const Workload& workload) const { return !only_boss || workload.script == Script::boss; }
};

std::span<const Implementation> implementations();

struct Engine {
  std::string_view name;
  std::string_view title;
  driver::Program (*load)(std::string_view script);
  driver::Engine kind;
};

// Ruse's own implementations.
std::span<const Engine> engines();

}  // namespace ruse::bench
