// The chances of a choice, found by running the real code down every way that its draws can fall.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tools/simulation/simulation.h"
#include "tools/why/decision.h"

namespace ruse::tools {

// How a set of chances was found.
struct Method {
  uint32_t ways = 1;     // in which the draws can fall, if they were counted
  uint32_t samples = 0;  // if they were not
  Place draw;            // one that made sampling necessary
};

// What the game is asked to do after an option is drawn.
struct Sequence {
  std::vector<std::string> actions;
  std::string ending;  // empty if all went well
  double probability = 0;
  double error = 0;  // half of a 95% confidence interval; 0 if it is exact

  // "Slash ×2 > Kick"
  std::string text() const;
};

struct Odds {
  struct Option {
    std::string step;
    double weight = 0;  // the mean, where draws come first
    double probability = 0;
    double error = 0;
    std::string remark;
    std::vector<Sequence> sequences;
  };

  std::vector<Option> options;
  Place place;
  ruse_time delay = 0;   // the longest that it took to reach the choice
  double no_choice = 0;  // the chance that none is reached
  std::string why_no_choice;
  // What the choice tested. With equal results, weights can differ only by arithmetic.
  std::vector<Reason> tests;
  Method method;
  std::optional<Method> following;

  const Option* find(const std::string& step) const;
  // 0 for a step that is no option.
  double chance_of(const std::string& step) const;
};

inline constexpr uint32_t default_samples = 10'000;
inline constexpr ruse_time default_horizon = 60 * RUSE_SECOND;

struct Question {
  driver::Program program;  // lowered to explain
  Locator locator;
  // Fills an empty world, and gives the agent to watch, which starts in the next tick.
  std::function<ruse_entity(Simulation&)> set_up;
  std::vector<ruse_extern> answered;  // queries that `set_up` gives answers to: see BareGame
  bool follows = false;
  uint32_t samples = default_samples;
  ruse_time horizon = default_horizon;
};

// Throws a Failure if the agent faults before it has chosen.
Odds measure(const Question& question);

}  // namespace ruse::tools
