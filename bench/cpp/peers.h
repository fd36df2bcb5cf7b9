// The workloads written by hand in C++, each for itself alone: the practical limit.
#pragma once

#include <memory>

#include "bench/game/game.h"

namespace ruse::bench {

std::unique_ptr<Minds> make_cpp_boss(const Game& game, Drive drive);
std::unique_ptr<Minds> make_cpp_machine(const Game& game, Drive drive);
std::unique_ptr<Minds> make_cpp_planner(const Game& game, Drive drive);

}  // namespace ruse::bench
