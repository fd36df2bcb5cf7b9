// Code that can wait: an action, a block, an activation, or a part that only holds a step.
//
// It becomes its node's `run`, with a state for each place where it waits.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "compiler/lower/bodies/liveness.h"
#include "compiler/lower/bodies/routine.h"

namespace ruse::lower {

// A `resume` interrupt aborts a body's step, which is then started again with the same arguments.
struct Restarts {
  Node* keeper = nullptr;        // of the arguments; null if the body is never suspended
  std::optional<Address> again;  // in a branch: whether they have been worked out already
};

// Lets a body's function exist before the routine that writes into it.
struct WithDispatch {
  Dispatch dispatch;
};

class Body : private WithDispatch, public Routine {
 public:
  Body(Frame& frame, Node& node, Restarts restarts = {});

  // Each of these writes all of the body. They return the entities from outside that it uses.
  std::vector<SlotId> build(const model::Block& block);
  std::vector<SlotId> build(const model::Step& step);

  // For a planned step, which has a way in for each `plan` line, and then `finish`. Its arguments are in place.
  Dispatch::Entry add_plan_line(const model::Step& step, const Child& child);
  Operand start_plan_line(Code& planner, Dispatch::Entry line, Operand held) {
    return dispatch.call(planner, line, held);
  }
  std::vector<SlotId> finish();

 private:
  struct Inputs {
    std::vector<Value> arguments;
    Operand within, duration;
  };
  struct Launch {
    const model::Step* step;
    std::function<Inputs()> inputs;
    bool were_kept = false;  // so a plain entity among them may be gone
    Child child;             // if it is given, its arguments are in place
    Operand state;           // if it is given, the body takes it in place of the step's own
    bool is_queued = false;
    Value result;  // if it is given, the action's goes there
  };
  struct Lifetime {
    Address deadline;
    bool is_within;
  };
  // A state that gets events.
  struct Site {
    uint32_t state = 0;
    std::vector<Child> children;
    const model::Branches* branches = nullptr;
    const model::Pattern* pattern = nullptr;
    std::vector<Lifetime> lifetimes;
    bool holds = false;
    bool takes_pause = false;  // that its children may leave to it
    Dispatch::Entry on_success = 0, on_failure = 0, on_pause = 0;
  };
  struct Pause {
    BlockId gap;
    uint32_t step;  // the state of the step that it follows
    uint32_t position;
  };
  struct Drain {
    BlockId gap;
    Sequel sequel;
  };
  struct Pushed {
    const model::Push* push;
    BlockId gap;
    uint32_t position;
    std::vector<Value> values;  // its arguments, then its lifetimes
    uint32_t commit_depth;
    bool is_in_loop;
  };

  void write_special(const model::Statement& statement) override;
  [[nodiscard]] bool starts_steps_at_once() const override { return !pushes_ && restarts_.keeper == nullptr; }
  void write_drawn_step(const model::Step& step, MergedOptions* merged) override;
  void in_arm(const Arm& arm, const std::function<void()>& write) override;
  void drain_queue(Sequel next) override;

  // waits.cpp
  void write_waiting(const model::WaitFor& wait, Span span);
  void write_waiting(const model::WaitUntil& wait, Span span);
  void write_waiting(const model::WaitOn& wait, Span span);
  void write_waiting(const model::Yield& yield, Span span);
  void write_waiting(const model::Every& loop, Span span);
  void write_waiting(const model::RequestSpawn& request, Span span);
  uint32_t add_wait(char kind, std::string_view text);
  void wait_for(Address deadline, uint32_t state);
  void wait_a_tick(uint32_t state, Address began);

  // commit.cpp
  void write_waiting(const model::Commit& commit, Span span);
  void leave_commit(Sequel next) override;
  [[nodiscard]] bool passes_pause_on(Sequel next) const;
  // Also notes whether the body passes a pause on.
  bool takes_pause(const Site& site, Sequel next);
  void pause_after_step(const Site& site, Operand pauses, Sequel next);
  void write_pauses();

  // steps.cpp
  void write_waiting(const model::Run& run, Span span);
  void run_step(const model::Step& step, BlockId failed, const Value& result = {});
  void take_result(const Launch& launch, const Child& child, BlockId failed);
  std::vector<Value> kept_arguments(const model::Step& step);
  Inputs with_lifetimes(const model::Step& step, std::vector<Value> arguments);
  Child child_for(const model::Step& step);
  void launch(const Launch& launch, BlockId failed);
  void add_parameters_to_shape(const model::Step& step);
  void add_event_entries(Site& site, Operand status, Operand pauses, BlockId ended);
  void start_child(const Launch& launch, Site& site, BlockId succeeded, BlockId failed);
  void test_limits(const model::Step& step, const Site& site, Operand status, BlockId ended, BlockId running);
  void collect_extensions(Code& in, const Site& site);

  // branches.cpp
  void write_waiting(const model::Branches& branches, Span span);
  static void note_pause(Code& in, const Site& site, const Child& branch, Operand held, Operand pauses);
  void deliver_to_branches(const EventFunction& function, const Site& site);

  // queue.cpp
  void write_waiting(const model::Push& push, Span span);
  void write_queue();
  void pause_in_queue(const Site& site, Operand pauses);
  void write_queued_pauses(Width width, Address drain);
  BlockId write_pushed(const Pushed& pushed, uint32_t before, uint32_t capacity, BlockId next);

  // body.cpp
  uint32_t add_state(char kind, std::string_view text, std::vector<Child> children = {});
  void set_state(uint32_t state) { store_state(code, {&node_}, state); }
  // Returns `running`, and writes on at the place where the body goes on from `state`.
  void suspend(uint32_t state);
  Dispatch::Entry add_entry(BlockId block);
  void guard() { waking_.guards.push_back(code.gap()); }
  void lend(const std::vector<SlotId>& entities);
  Address deadline(size_t number);
  Address stamp();
  Operand held_for(Code& in, const Site& site, Operand held) const;
  void write_exits();
  void build_event();
  void deliver_to_step(const EventFunction& function, const Site& site);
  void go_on(const EventFunction& function, Dispatch::Entry entry);
  void go_on_after_success(const EventFunction& function, const Site& site, Operand pauses);

  Frame& frame_;
  Node& node_;
  Restarts restarts_;
  BlockId start_gap_;
  Waking waking_;
  std::vector<Site> sites_;
  std::vector<Address> deadlines_;
  std::optional<Address> stamp_;
  std::optional<Value> spawn_answer_;  // see vm::SpawnInfo
  Hold hold_;
  bool pushes_ = false;
  std::vector<Pushed> pushed_;
  std::vector<Drain> drains_;
  std::vector<Pause> pauses_, queued_pauses_;
};

// Goes on if each argument for a plain entity is one that exists. `were_kept` if time may have passed since.
void require_entities(Code& code, const model::Step& step, const std::vector<Value>& arguments, bool were_kept,
                      BlockId failed);

// A part that only holds a step, such as a component.
Node& build_step_holder(Frame& frame, vm::NodeKind kind, const model::Step& step, Node* parent);

}  // namespace ruse::lower
