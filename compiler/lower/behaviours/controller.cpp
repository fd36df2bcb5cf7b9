// A controller. Its own work is to run its planned steps, and to plan again when that is due. Interruptible writes the
// rest of its code, and Planner the function that plans.
#include "compiler/lower/behaviours/interruptible.h"
#include "compiler/lower/behaviours/planner.h"

namespace ruse::lower {
namespace {

constexpr int64_t default_period = 500'000'000;

class Controller : public Interruptible {
 public:
  explicit Controller(const BehaviourContext& of)
      : Interruptible(of),
        period_(frame, node, of.behaviour.period, default_period),
        last_plan_(frame.add_instant(node, "#last_plan")),
        planned_(frame.add_stamp(node, "#planned")),
        owes_plan_(frame.add_byte(node, "#owes_plan")),
        planner_(of, last_plan_),
        steps_(planner_.children()) {
    for (const Child& step : steps_) {
      if (step.node->kind == vm::NodeKind::planned) replan_when_reloaded(*step.node);
    }
  }

 private:
  // abort_for_reload(outcome):
  //   step.abort(outcome); #owes_plan = true
  void replan_when_reloaded(Node& step) {
    Code& code = frame.add_function(function_name(step, "abort_for_reload"), step.span, &node);
    code.function.cold = true;
    const Operand outcome = code.parameter(ir::Type::i32);
    code.call(step.abort, {outcome}, ir::Type::none);
    code.store(Width::u8, owes_plan_, ir::i32(1));
    code.ret();
    step.abort_for_reload = code.index;
  }

  void add_own_states() override {
    node.add_state({.children = steps_});
    if (node.may_commit) held_off_flag.prepare(frame, node);
    for (const Child& step : steps_) node.shape.version_1 += step.node->kind == vm::NodeKind::idle ? '.' : 'p';
  }

  void start_own_work(Code& code) override {
    period_.start(code);
    code.store(Width::i64, last_plan_, code.now());
    code.clear_stamp(planned_);
  }

  //   state = own_state; each step.state = ended; #owes_plan = true
  void return_to_own_work(Code& code) override {
    store_state(code, {&node}, own_state);
    for (const Child& step : steps_) store_state(code, step, ended_state);
    replan_in_own_state(code);
  }

  bool replan_in_own_state(Code& code) override {
    code.store(Width::u8, owes_plan_, ir::i32(1));
    return true;
  }

  //   if not #owes_plan:
  //     if a step that is not preemptible is running: goto otherwise
  //     if now < #last_plan + period: wake then; goto otherwise
  void require_due(Code& code, BlockId otherwise) const {
    code.if_then(code.is(code.load(Width::flag, owes_plan_), 0), [&] {
      code.jump_if(planner_.is_busy(code), otherwise);
      const Operand due_at = code.compute(Op::time_add, code.load(Width::i64, last_plan_), period_.length(code));
      code.jump_if(code.compute(Op::is_pending, due_at), otherwise);
    });
  }

  //   if committed(): #held = this tick; wake next tick; goto otherwise
  void require_not_held_off(Code& code, BlockId otherwise) {
    code.if_then(is_any_committed(code), [&] {
      held_off_flag.note(code, node.span);
      code.jump(otherwise);
    });
  }

  //   if a plan is due and committed(): #held = this tick; wake next tick
  //   for each step that has not ended:
  //     status = step.run(step.state)
  //     if it has succeeded and left a pause: #planned = this tick, which puts off planning until the next
  void resume_own_children(Code& code) override {
    // This is read before a due plan sets the flag. A pause puts the plan off, so the plan must not cause one.
    const bool may_pause = std::ranges::any_of(steps_, [](const Child& step) { return step.node->ends_in_commit; });
    const Operand held_off_besides_plan = may_pause ? held_off_for_children(code, dispatch->held_off) : ir::i32(0);
    if (node.may_commit) {
      const BlockId noted = code.new_block();
      require_due(code, noted);
      require_not_held_off(code, noted);
      code.continue_at(noted);
    }
    for (const Child& step : steps_) {
      if (!step.node->suspends && step.node->kind != vm::NodeKind::idle) continue;
      code.if_unlikely(load_state(code, step), [&] {
        const Operand state = waiting_state(code, step);
        const Operand pauses = is_holding_off(code, step, held_off_besides_plan);
        const Operand status = call_run(code, step, state, held_off_for_children(code, dispatch->held_off));
        code.if_then(pauses, [&] { code.if_then(has_succeeded(code, status), [&] { code.stamp(planned_); }); });
      });
    }
  }

  //   if a plan is due, and no `commit` holds it off:
  //     if #planned == this tick: wake next tick
  //     else:
  //       #planned = this tick; #owes_plan = false
  //       plan(held_off)
  //       unless a step that is not preemptible is running: wake after the period
  void do_own_work(Code& code) override {
    const BlockId after = code.new_block();
    code.at(node.span);
    require_due(code, after);
    require_not_held_off(code, after);
    code.if_then(code.is_stamped(planned_), [&] {
      code.wake_next_tick();
      code.jump(after);
    });
    code.stamp(planned_);
    code.store(Width::u8, owes_plan_, ir::i32(0));
    held_off_flag.clear(code);
    code.call(planner_.function(), {node.may_commit ? dispatch->held_off : ir::i32(0)}, ir::Type::none);
    code.jump_if(planner_.is_busy(code), after);
    code.wake_at(code.after(period_.length(code)));
    code.continue_at(after);
  }

  //   for each step that listens: step.event(event)
  //   if any consumed it: wake next tick; return running
  void deliver_to_own_children(const EventFunction& function) override {
    Code& code = function.code;
    Operand is_consumed = ir::i32(0);
    for (const Child& step : steps_) {
      if (!step.node->listens) continue;
      const Operand status = call_event(code, step, function.event, held_off_for_children(code, function.held_off));
      is_consumed =
          code.compute(Op::bit_or, is_consumed, code.compute(Op::not_equal, status, operand(Status::ignored)));
    }
    code.if_then(is_consumed, [&] {
      // The event may have ended a step. If the controller started in this tick, it will not be resumed in it.
      code.wake_next_tick();
      code.ret(operand(Status::running));
    });
  }

  Period period_;
  Address last_plan_, planned_, owes_plan_;
  Planner planner_;
  std::vector<Child> steps_;
};

}  // namespace

void build_controller(const BehaviourContext& context) { Controller(context).build(); }

}  // namespace ruse::lower
