// Writes a body, which is code that can wait: an action, a block, an activation, or a node that only wraps a step.
//
// A body becomes a stackless coroutine. Its node's `run` has a state for each suspend point, and starts with a switch
// on that state. Locals that are live across a suspend point are spilled to the frame.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "compiler/lower/bodies/liveness.h"
#include "compiler/lower/bodies/statements.h"

namespace ruse::lower {

// A `resume` interrupt aborts a body's step. When the interrupt ends, the step restarts with the same arguments.
struct Restarts {
  Node* argument_owner = nullptr;  // holds the saved arguments; null if the body is never interrupted so
  std::optional<Address> again;    // in a branch: a flag that is set if they have been saved already
};

// A base class, so that the body's function is constructed before the StatementWriter that writes into it.
struct WithDispatch {
  Dispatch dispatch;
};

class BodyWriter : private WithDispatch, public StatementWriter {
 public:
  BodyWriter(Frame& frame, Node& node, Restarts restarts = {});

  // Each of these writes the whole body, and returns the slots of the outer entities that it uses.
  std::vector<SlotId> build(const model::Block& block);
  std::vector<SlotId> build(const model::Step& step);

  // For a planned step: call this for each `plan` line, and then `finish`. The planner stores the step's arguments.
  Dispatch::Entry add_plan_line(const model::Step& step, const Child& child);
  Operand start_plan_line(Code& planner, Dispatch::Entry line, Operand held_off) {
    return dispatch.call(planner, line, held_off);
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
    bool were_saved = false;  // the arguments were saved earlier, so a plain entity among them may be gone
    Child child;              // optional: a child whose arguments are stored already
    Operand state;            // optional: the state to store instead of the step's own
    bool is_queued = false;
    Value result;  // optional: where the action's result goes
  };
  struct Lifetime {
    Address deadline;
    bool is_within;
  };
  // A state in which the body waits for a step, for branches or for an event.
  struct SuspendPoint {
    uint32_t state = 0;
    std::vector<Child> children;
    const model::Branches* branches = nullptr;
    const model::Pattern* pattern = nullptr;
    std::vector<Lifetime> lifetimes;
    bool may_hold_off = false;  // a `commit` in the step can hold off its `while` or `until`
    bool takes_pause = false;   // this body pauses for a child that ends as it leaves a `commit`
    Dispatch::Entry on_success = 0, on_failure = 0, on_pause = 0;
  };
  struct Pause {
    BlockId placeholder;
    uint32_t step;  // the state of the step that it follows
    uint32_t position;
  };
  struct Drain {
    BlockId placeholder;
    Continuation continuation;
  };
  struct Pushed {
    const model::Push* push;
    BlockId placeholder;
    uint32_t position;
    std::vector<Value> values;  // its arguments, then its lifetimes
    uint32_t commit_depth;
    bool is_in_loop;
  };

  void write_special(const model::Statement& statement) override;
  [[nodiscard]] bool starts_steps_at_once() const override { return !pushes_ && restarts_.argument_owner == nullptr; }
  void write_drawn_step(const model::Step& step, MergedOptions* merged) override;
  void in_arm(const Arm& arm, const std::function<void()>& write) override;
  void drain_queue(Continuation next) override;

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
  void leave_commit(Continuation next) override;
  [[nodiscard]] bool passes_pause_on(Continuation next) const;
  // Whether this body pauses for the children of `point`. If its parent must instead, this sets Node::ends_in_commit.
  bool takes_pause(const SuspendPoint& point, Continuation next);
  void pause_after_step(const SuspendPoint& point, Operand pauses, Continuation next);
  void write_pauses();

  // steps.cpp
  void write_waiting(const model::Run& run, Span span);
  void run_step(const model::Step& step, BlockId failed, const Value& result = {});
  void take_result(const Launch& launch, const Child& child, BlockId failed);
  std::vector<Value> saved_arguments(const model::Step& step);
  Inputs with_lifetimes(const model::Step& step, std::vector<Value> arguments);
  Child child_for(const model::Step& step);
  void launch(const Launch& launch, BlockId failed);
  void add_parameters_to_shape(const model::Step& step);
  void add_event_entries(SuspendPoint& point, Operand status, Operand pauses, BlockId ended);
  void start_child(const Launch& launch, SuspendPoint& point, BlockId succeeded, BlockId failed);
  void test_limits(const model::Step& step, const SuspendPoint& point, Operand status, BlockId ended, BlockId running);
  void collect_extensions(Code& in, const SuspendPoint& point);

  // branches.cpp
  void write_waiting(const model::Branches& branches, Span span);
  static void note_pause(Code& in, const SuspendPoint& point, const Child& branch, Operand held_off, Operand pauses);
  void deliver_to_branches(const EventFunction& function, const SuspendPoint& point);

  // queue.cpp
  void write_waiting(const model::Push& push, Span span);
  void write_queue();
  void pause_in_queue(const SuspendPoint& point, Operand pauses);
  void write_queued_pauses(Width width, Address drain);
  BlockId write_pushed(const Pushed& pushed, uint32_t before, uint32_t capacity, BlockId next);

  // body.cpp
  uint32_t add_state(char kind, std::string_view text, std::vector<Child> children = {});
  void set_state(uint32_t state) { store_state(code, {&node_}, state); }
  // Emits `return running`, and continues in the block where the body resumes from `state`.
  void suspend(uint32_t state);
  Dispatch::Entry add_entry(BlockId block);
  // Leaves a placeholder that fails the body if a live entity is gone. It belongs wherever time may have passed.
  void check_entities() { flow_.entity_checks.push_back(code.placeholder()); }
  void note_child_uses(const std::vector<SlotId>& entities);
  Address deadline(size_t number);
  Address stamp();
  Operand held_off_for_child(Code& in, const SuspendPoint& point, Operand held_off) const;
  void write_exits();
  void build_event();
  void deliver_to_step(const EventFunction& function, const SuspendPoint& point);
  void call_entry(const EventFunction& function, Dispatch::Entry entry);
  void call_success_entry(const EventFunction& function, const SuspendPoint& point, Operand pauses);

  Frame& frame_;
  Node& node_;
  Restarts restarts_;
  BlockId prologue_;
  CoroutineFlow flow_;
  std::vector<SuspendPoint> event_points_;
  std::vector<Address> deadlines_;
  std::optional<Address> stamp_;
  std::optional<Value> spawn_answer_;  // see vm::SpawnInfo
  HeldOffFlag held_off_flag_;
  bool pushes_ = false;
  std::vector<Pushed> pushed_;
  std::vector<Drain> drains_;
  std::vector<Pause> pauses_, queued_pauses_;
};

// Requires that each argument for a plain entity exists. `were_kept` says that time may have passed since they were
// evaluated.
void require_entities(Code& code, const model::Step& step, const std::vector<Value>& arguments, bool were_saved,
                      BlockId failed);

// Builds a node that only wraps one step, such as a component of a state.
Node& build_step_wrapper(Frame& frame, vm::NodeKind kind, const model::Step& step, Node* parent);

}  // namespace ruse::lower
