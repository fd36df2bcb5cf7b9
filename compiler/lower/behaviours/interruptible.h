// What goals and controllers share. Each has work of its own, which an interrupt can replace with the interrupt's body.
//
// State 2 is the own work. The activation and each plain interrupt have a state after it. A `resume` interrupt has a
// further copy of all those states, so that while its body runs, the state also says what it has suspended.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "compiler/lower/behaviours/behaviours.h"
#include "compiler/lower/behaviours/members.h"
#include "compiler/lower/behaviours/triggers.h"

namespace ruse::lower {

class Interruptible {
 public:
  explicit Interruptible(const BehaviourContext& of);
  Interruptible(const Interruptible&) = delete;
  Interruptible& operator=(const Interruptible&) = delete;
  virtual ~Interruptible() = default;

  void build();

 protected:
  static constexpr uint32_t own_state = 2;

  // The body of an interrupt, or a goal's activation.
  struct ClauseBody {
    const model::Clause* clause;  // null for a goal's activation
    Node* node;
    Captures captures;
    uint32_t state = 0;               // or, for a `resume` body, what it adds to the state
    std::optional<Address> was_true;  // of an `interrupt when`
    uint32_t suspend = vm::no_index;
    BlockId running = 0;  // in `run`
    std::optional<LastingCondition> lasting;
    std::optional<HeldEvent> held_event;  // only where a child may commit
  };

  virtual void add_own_states() = 0;
  virtual void start_own_work(Code& code) = 0;
  // Enters `own_state`, with no child running.
  virtual void return_to_own_work(Code& code) = 0;
  // Resumes the children of `own_state`, once in each visit.
  virtual void resume_own_children(Code& /*code*/) {}
  virtual void do_own_work(Code& code) = 0;
  // Emits `return running` if the event is consumed, and otherwise falls through.
  virtual void deliver_to_own_children(const EventFunction& /*function*/) {}
  // If `replan` leaves the own work running, writes it and returns true.
  virtual bool replan_in_own_state(Code& /*code*/) { return false; }

  ClauseBody& add_body(const model::Clause* clause, const model::Block& block);
  void begin_body(Code& code, const ClauseBody& body);
  Operand held_off_for_children(Code& code, Operand held_off) const;
  Operand is_any_committed(Code& code) const { return is_committed(code, {&node}); }

  const BehaviourContext& context;
  Frame& frame;
  Node& node;
  HeldOffFlag held_off_flag;
  std::optional<Dispatch> dispatch;

 private:
  [[nodiscard]] static bool resumes(const ClauseBody& body) { return body.clause != nullptr && body.clause->resumes; }
  void add_states();
  void write_start();
  void write_resume();
  void take_held_events();
  void test_conditions();
  [[nodiscard]] std::vector<BlockId> work_by_state() const;
  void write_work();
  void run_body(const ClauseBody& body, BlockId updating);
  void end_body(Code& code, const ClauseBody& body);
  void write_updates();
  // Falls through if the `replan` is held off. Otherwise it runs `then`, which must jump away.
  void replan(Code& code, Span span, const std::function<void()>& then);
  void wake_after_suspension(Code& code, Operand was_suspended) const;
  void abort_work(Code& code);
  Operand is_suspended(Code& code) const;
  void build_event();
  void deliver_to_body(const EventFunction& function, const ClauseBody& body, BlockId unconsumed);
  void try_interrupt(const EventFunction& function, const ClauseBody& body);

  MemberWriter members_;
  std::deque<ClauseBody> bodies_;
  bool has_resume_ = false;
  uint32_t plain_states_ = 0;  // those with no `resume` body
  uint32_t abort_children_ = 0;
  std::optional<Address> started_, replan_held_;
  Operand next_update_;  // the next `update` to run, from 1; 0 if none is to run, as at the start
  BlockId testing_ = 0, own_work_ = 0;
  BlockId working_ = 0;  // a switch on the state, to `own_work_` or to a body
  Dispatch::Entry continue_entry_ = 0;
};

}  // namespace ruse::lower
