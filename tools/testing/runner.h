// Runs one test in a fresh world.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/simulation/problem.h"
#include "tools/simulation/simulation.h"

namespace ruse::tools {

struct TestRun {
  driver::Program program;
  // With this, the test is run again, moving at every tick to a fresh world that alternates between the two programs,
  // which have the same bytecode. It must then do just what it did unbroken.
  driver::Program shake_with;
  // With this, another build of the same source, it is run a third time, and reloaded after every tick.
  driver::Program reload_with;
  Settings settings;  // but for the rate, which is the test's own
  // Of the file that the tests are in, beside which their scenes are looked for. By default, the one in the bytecode.
  std::string path;
  std::function<void(std::string_view)> print;
  std::vector<Observer*> observers;  // of the unbroken run
};

// The test has passed if there are no problems.
std::vector<Problem> run_test(const TestRun& run, uint32_t test);

}  // namespace ruse::tools
