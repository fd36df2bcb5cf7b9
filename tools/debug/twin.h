// The twin: a replay under a build with a trace point before each statement, which knows where each frame is.
//
// A replay does the same each time, so its moments can be counted, and going back is playing again up to a number,
// from the latest bookmark before it.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "tools/replay/call_tap.h"
#include "tools/replay/replay.h"
#include "tools/replay/tape.h"
#include "tools/testing/odds.h"
#include "tools/why/history.h"

namespace ruse::tools {

// Stands for the test that is being debugged, wherever an agent may. No entity has this handle.
inline constexpr ruse_entity the_test = UINT32_MAX;

struct Variable {
  std::string name;
  ruse_type type = 0;
  std::vector<uint8_t> bytes;
};

struct Moment {
  enum class Kind : uint8_t {
    line,     // before a statement, or as a transition is taken
    choice,   // a `choose` has drawn its option
    start,    // of a behaviour or a state
    event,    // before it is delivered
    fault,    // before the agent unwinds
    between,  // before any other trace point: all that can be seen there is that a key has changed
    tick_end,
  };

  Kind kind = Kind::tick_end;
  uint64_t number = 0;
  ruse_entity agent = RUSE_NO_ENTITY;
  SharedFrame frame;                 // whose code is running, if that is known
  uint32_t position = vm::no_index;  // of a line or a choice: a row of `positions`
  uint32_t subject = vm::no_index;   // the node that starts, or the event
  std::vector<Variable> fields;      // of an event
  const ruse_fault* fault = nullptr;

  bool is_line() const { return kind == Kind::line || kind == Kind::choice; }
};

// What is known of a frame's body, or of a call of a function, as of its latest statement.
struct Activity {
  struct Local : Variable {
    bool is_remembered = false;  // the agent has not kept it across a wait, so this is its last value
  };

  uint64_t id = 0;   // of a call; it is no frame's
  std::string name;  // of a call: "doubled()"
  std::vector<Local> parameters, locals;
  uint32_t position = vm::no_index;
  uint64_t moment = 0, run = 0;
  bool has_drawn = false;  // it is running the option of the `choose` at `position`
  std::string assigned;    // the local that the statement sets
};

class Twin final : private Observer {
 public:
  struct Listener {
    // The world can be read during this call, for as long as it likes.
    std::function<void(const Moment&)> on_moment;
    std::function<void(ruse_entity agent, std::string_view text)> on_print;
    // Rows of the tables have other meanings from now on.
    std::function<void()> on_program;
  };

  // A place between two ticks.
  struct Bookmark {
    std::shared_ptr<const Replay::Place> place;
    uint64_t steps = 0, calls = 0;
  };

  // These throw a Failure, or what the listener has thrown.
  Twin(std::shared_ptr<const Tape> tape, const ReplayOptions& options, Listener listener);
  // False if the tape has no more, for now or for good.
  bool play_tick();
  // Between ticks: goes back to some moment before this one, or to the start. The listener hears nothing of it.
  void rewind(uint64_t moment);

  // The tick that it is in or has just played, counted from 1.
  uint64_t step() const { return replay_.steps_played() + (moment_.kind == Moment::Kind::tick_end ? 0 : 1); }
  GameProgress game_progress() const { return {ruse_world_tick_count(world_), tap_.calls}; }
  // For a second replay, which may go to a bookmark.
  const std::shared_ptr<const Tape>& tape() const { return tape_; }
  const ReplayOptions& options() const { return options_; }
  const Bookmark& bookmark_before_step(uint64_t step) const;

  Replay& replay() { return replay_; }
  Simulation& simulation() { return replay_.simulation(); }
  ruse_world* world() { return simulation().world(); }
  const Tables& tables() { return simulation().tables(); }
  const RecordingContents& contents() const { return tape_->contents(); }
  const History& history() const { return history_; }
  // It is kept only under a test.
  const OddsBook& odds() const { return known_.odds; }
  FileNames& files() { return files_; }

  // Whether a test's own lines have begun to run.
  bool has_test() const { return !known_.test_calls.empty(); }
  // These two also take `the_test`.
  bool exists(ruse_entity agent) { return agent == the_test ? has_test() : ruse_entity_alive(world(), agent); }
  std::string name_of(ruse_entity entity);

  const Moment& moment() const { return moment_; }
  // The functions that it is in, outermost first. The first of a test's is the test itself.
  std::span<const Activity> calls_of(ruse_entity agent) const;
  // Null if the frame has run no statement since the twin began, or since its code was changed.
  const Activity* activity_of(const Frame& frame) const;
  // The latest statement of this tick, if there has been one.
  struct Statement {
    ruse_entity agent = RUSE_NO_ENTITY;
    uint32_t position = vm::no_index;
    SharedFrame frame;
  };
  const Statement& latest() const { return known_.latest; }

 private:
  struct Shown {
    const vm::TraceInfo* info;
    const uint8_t* bytes;
  };

  // All that it has learnt of the running code.
  struct Knowledge {
    Statement latest;
    // A run is code of one agent that goes on without a wait.
    uint64_t run = 0;
    ruse_entity running = RUSE_NO_ENTITY;
    SharedFrame frame;
    std::vector<Activity> calls, test_calls;
    std::vector<Shown> shown;                           // the locals of the statement or the call that comes next
    std::vector<std::string> declared;                  // since the latest statement
    std::unordered_map<uint64_t, Activity> activities;  // by the frame's id
    OddsBook odds;
    uint64_t effort = 0;  // that it has taken to play so far, in about the time of a moment
  };

  struct Checkpoint {
    Bookmark bookmark;
    uint64_t moment;
    Knowledge known;
    History history;
    // The history shares the frames that were running, and they have changed since.
    std::vector<std::pair<std::shared_ptr<Frame>, Frame>> frames;
  };

  // checkpoints.cpp
  void add_checkpoint();
  void add_checkpoint_if_due();

  void on_start(Simulation& simulation) override;
  void after_tick(Simulation& simulation) override;
  void after_reload(Simulation& simulation) override;
  void after_load(Simulation& simulation) override;
  void on_print(Simulation& simulation, ruse_entity agent, std::string_view text) override;
  void on_fault(Simulation& simulation, const ruse_fault& fault) override;
  void on_script_spawn(Simulation& simulation, const ruse_script_spawn& spawn) override;
  void on_script_destroy(Simulation& simulation, ruse_entity entity, ruse_entity destroyer) override;
  void on_event(Simulation& simulation, ruse_entity agent, ruse_event event, const uint8_t* fields) override;
  void on_trace(Simulation& simulation, const Trace& trace) override;

  void begin_statement(const Trace& trace, const uint8_t* agent);
  Activity begin_call(const Trace& trace);
  void hear_of_test(const Trace& trace);
  void note_locals(Activity& activity, const uint8_t* agent, ruse_entity entity);
  Activity::Local copy_of(const Shown& shown);
  void follow_explanation(const Trace& trace, const uint8_t* agent);
  void end_run();
  void tell(Moment moment);

  std::shared_ptr<const Tape> tape_;
  ReplayOptions options_;
  Listener listener_;
  std::exception_ptr failure_;  // which could not be thrown through the runtime
  FileNames files_;
  History history_{files_.locator()};
  Moment moment_;
  Knowledge known_;
  CallTap tap_;
  const ruse_world* world_ = nullptr;
  Replay replay_;
  std::vector<Checkpoint> checkpoints_;  // the first is the start
};

}  // namespace ruse::tools
