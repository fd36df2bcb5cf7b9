// Works out an expression as one of an agent's frames would, by compiling it into a probe.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "tools/debug/display.h"
#include "tools/debug/feed.h"
#include "tools/debug/recorded_answers.h"
#include "tools/debug/stack.h"

namespace ruse::tools {

// A `self is`, which only the twin can answer.
struct RunningQuestion {
  std::string path;                     // all that follows `is`
  std::vector<std::string> behaviours;  // the names of those that fit, with their fixed arguments
  std::vector<std::string> values;      // the text of its other arguments
};

// It keeps what it has compiled, since a breakpoint's condition is asked again and again. It serves one twin.
class Evaluator {
 public:
  explicit Evaluator(Feed& feed) : feed_(feed) {}

  // `agent` may be `the_test`. Throws a Failure if the expression does not compile, has an effect, faults, or calls a
  // query whose answer is not known.
  Display evaluate(Twin& twin, ruse_entity agent, const StackEntry& scope, const std::string& expression);

 private:
  struct Compiled {
    driver::Program program;
    std::vector<RunningQuestion> questions;
  };

  using Variables = std::vector<const Variable*>;

  Display run_as_agent(Twin& twin, ruse_entity agent, const StackEntry& scope, const Compiled& compiled,
                       const Variables& variables);
  Display run_as_test(Twin& twin, const Compiled& compiled, const Variables& variables);
  Parcel ask_game(Twin& twin, const Query& query);
  bool answer(Twin& twin, ruse_entity agent, const StackEntry& scope, const RunningQuestion& question);
  bool has_arguments(Twin& twin, ruse_entity agent, StackEntry scope, const Stacks::Live& live,
                     const std::vector<std::string>& values);

  static Compiled compile_for_agent(Twin& twin, ruse_entity agent, const std::string& file, const Variables& variables,
                                    const std::string& expression);
  static Compiled compile_for_test(Twin& twin, const Variables& variables, const std::string& expression);

  Feed& feed_;
  RecordedAnswers recorded_;
  std::map<std::string, Compiled> compiled_;
};

}  // namespace ruse::tools
