// What goals and controllers share: work of their own, which interrupts put a body in the place of.
//
// State 2 is the own work, and each body has a state after it. While a `resume` body runs, the state is that which
// it suspended, plus a multiple of their number.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "compiler/lower/behaviours/behaviours.h"
#include "compiler/lower/behaviours/members.h"
#include "compiler/lower/behaviours/triggers.h"

namespace ruse::lower {

class Reactor {
 public:
  explicit Reactor(const Subject& of);
  Reactor(const Reactor&) = delete;
  Reactor& operator=(const Reactor&) = delete;
  virtual ~Reactor() = default;

  void build();

 protected:
  static constexpr uint32_t own_state = 2;

  struct Response {
    const model::Clause* clause;  // null for a goal's activation
    Node* node;
    Imports imports;
    uint32_t state = 0;               // or, for a `resume` body, what it adds to the state
    std::optional<Address> was_true;  // of an `interrupt when`
    uint32_t suspend = vm::no_index;
    BlockId running = 0;  // in `run`
    std::optional<LastingCondition> lasting;
    std::optional<HeldEvent> held;  // only where a child may commit
  };

  virtual void add_own_states() = 0;
  virtual void start_own_work(Code& code) = 0;
  // Enters `own_state`, with no child running.
  virtual void return_to_own_work(Code& code) = 0;
  // In `own_state`, and only in the walk.
  virtual void walk_own_children(Code& /*code*/) {}
  virtual void do_own_work(Code& code) = 0;
  // Returns `running` if the event is consumed, and otherwise goes on.
  virtual void deliver_to_own_children(const EventFunction& /*function*/) {}
  // If `replan` leaves the own work running, writes it and returns true.
  virtual bool replan_in_own_state(Code& /*code*/) { return false; }

  Response& add_response(const model::Clause* clause, const model::Block& block);
  void begin_response(Code& code, const Response& response);
  Operand held_for_children(Code& code, Operand held) const;
  Operand is_any_committed(Code& code) const { return is_committed(code, {&node}); }

  const Subject& subject;
  Frame& frame;
  Node& node;
  Hold hold;
  std::optional<Dispatch> dispatch;

 private:
  [[nodiscard]] static bool resumes(const Response& response) {
    return response.clause != nullptr && response.clause->resumes;
  }
  void add_states();
  void write_start();
  void write_walk();
  void take_held_events();
  void test_conditions();
  [[nodiscard]] std::vector<BlockId> work_by_state() const;
  void write_work();
  void run_response(const Response& response, BlockId updating);
  void end_response(Code& code, const Response& response);
  void write_updates();
  // Goes on if it is held off, and otherwise writes `then`.
  void replan(Code& code, Span span, const std::function<void()>& then);
  void wake_after_suspension(Code& code, Operand was_suspended) const;
  void abort_work(Code& code);
  Operand is_suspended(Code& code) const;
  void build_event();
  void deliver_to_response(const EventFunction& function, const Response& response, BlockId unconsumed);
  void try_interrupt(const EventFunction& function, const Response& response);

  Members members_;
  std::deque<Response> responses_;
  bool has_resume_ = false;
  uint32_t plain_states_ = 0;  // those with no `resume` body
  uint32_t abort_children_ = 0;
  std::optional<Address> started_, replan_held_;
  Operand next_update_;  // counted from 1; 0 outside the walk
  BlockId testing_ = 0, own_work_ = 0;
  BlockId working_ = 0;  // a switch on the state, to `own_work_` or to a body
  Dispatch::Entry go_on_ = 0;
};

}  // namespace ruse::lower
