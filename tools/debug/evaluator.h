// Works out an expression as one of an agent's frames would, by compiling it into a probe.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "tools/debug/display.h"
#include "tools/debug/stack.h"

namespace ruse::tools {

// It keeps what it has compiled, since a breakpoint's condition is asked again and again.
// A `self is`, which only the twin can answer.
struct RunningQuestion {
  std::string path;                     // all that follows `is`
  std::vector<std::string> behaviours;  // the names of those that fit, with their fixed arguments
  std::vector<std::string> values;      // the text of its other arguments
};

class Evaluator {
 public:
  // Throws a Failure if the expression does not compile, has an effect, faults, or needs the game.
  Display evaluate(Twin& twin, ruse_entity agent, const StackEntry& scope, const std::string& expression);

 private:
  struct Compiled {
    driver::Program program;
    std::vector<RunningQuestion> questions;
  };

  bool answer(Twin& twin, ruse_entity agent, const StackEntry& scope, const RunningQuestion& question);
  bool has_arguments(Twin& twin, ruse_entity agent, StackEntry scope, const Stacks::Live& live,
                     const std::vector<std::string>& values);

  static Compiled compile(Twin& twin, ruse_entity agent, const std::string& file, const std::string& fields,
                          const std::string& names, const std::string& expression);

  std::map<std::string, Compiled> compiled_;
};

}  // namespace ruse::tools
