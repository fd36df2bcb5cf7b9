// Plays the twin forward and back, from one stop to the next. It knows nothing of the protocol.
//
// A stop is a call from inside the twin's tick, which returns when the user goes on. A tick cannot be undone, so to go
// back, the twin is rewound and plays twice: once to find the moment, and once to stop there. If the moment is not in
// that stretch, it searches the one before.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "tools/debug/breakpoints.h"
#include "tools/debug/script_files.h"
#include "tools/debug/step.h"

namespace ruse::tools {

class Debugger {
 public:
  struct Listener {
    // It returns once it has called one of the functions that go on.
    std::function<void(const Stop&)> on_stop;
    std::function<void(const std::string& lines, bool is_from_script)> on_output;
    std::function<void()> on_bound;
  };

  Debugger(Target target, Listener listener);

  // Plays a tick, or waits a little for the game. False once the user has gone on from the end. Throws a Failure.
  bool advance();
  // Waits a little for the game's first tick. Throws a Failure if it will not come.
  void try_to_start();

  // These go on from a stop.
  void run();
  void run_back();
  void step(ruse_entity agent, Step::Kind kind);
  void step_back(ruse_entity agent);
  // Lets the rest of the tick pass without a stop.
  void leave();
  // It stops at the first line; or at the end of the tick.
  void stop_on_entry() { goal_ = {.kind = Goal::Kind::entry}; }
  void pause(ruse_entity agent) { pausing_ = agent; }

  // Null until the game has ticked.
  Twin* twin() { return twin_.get(); }
  Feed& feed() const { return *target_.feed; }
  ScriptFiles& files() { return files_; }
  Evaluator& evaluator() { return evaluator_; }
  Breakpoints& breakpoints() { return breakpoints_; }
  // After they have been changed.
  void bind_breakpoints();

  bool steps_into_library = false;

 private:
  struct Goal {
    enum class Kind : uint8_t {
      run,     // to a breakpoint, or to the end of the step
      entry,   // to the first line
      search,  // for the last stop after `start` and before `limit`
      seek,    // to what was found
      none,
    };
    Kind kind = Kind::run;
    std::optional<Step> step;
    uint64_t start = 0, limit = 0;
    uint64_t found_at = 0;
    Stop found;
  };

  void start_twin();
  void rewind();
  void hear(const Moment& moment);
  std::optional<Stop> stop_here(const Moment& moment);
  void search(const Moment& moment);
  void end_search();
  void go_back(std::optional<Step> step);
  bool reach_end();
  void stop(const Stop& stop);

  Target target_;
  Listener listener_;
  ReplayOptions options_ = replay_options_for(target_, lower::Tracing::debug);
  ScriptFiles files_{target_};
  Evaluator evaluator_{feed()};
  Breakpoints breakpoints_;
  std::unique_ptr<Twin> twin_;
  Goal goal_;
  bool must_rewind_ = false;
  std::optional<ruse_entity> pausing_;
  uint64_t furthest_ = 0;  // of the moments that the twin has reached, so that nothing is printed twice
  bool has_told_ending_ = false, is_at_end_ = false;
};

}  // namespace ruse::tools
