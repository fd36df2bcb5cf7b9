// A controller's own work is its planned steps, and to plan again when that is due.
#include "compiler/lower/behaviours/planner.h"
#include "compiler/lower/behaviours/reactor.h"

namespace ruse::lower {
namespace {

constexpr int64_t default_period = 500'000'000;

class Controller : public Reactor {
 public:
  explicit Controller(const Subject& of)
      : Reactor(of),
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
  void replan_when_reloaded(Node& step) {
    Code& code = frame.add_function(function_name(step, "abort_for_reload"), step.span, &node);
    code.function.cold = true;
    const Operand outcome = code.parameter(ir::Type::i32);
    code.call(step.abort, {outcome}, ir::Type::none);
    code.store(Width::u8, owes_plan_, ir::i32(1));
    code.leave();
    step.abort_for_reload = code.index;
  }

  void add_own_states() override {
    node.add_state({.children = steps_});
    if (node.may_commit) hold.prepare(frame, node);
    for (const Child& step : steps_) node.shape.version_1 += step.node->kind == vm::NodeKind::idle ? '.' : 'p';
  }

  void start_own_work(Code& code) override {
    period_.start(code);
    code.store(Width::i64, last_plan_, code.now());
    code.clear_stamp(planned_);
  }

  void return_to_own_work(Code& code) override {
    store_state(code, {&node}, own_state);
    for (const Child& step : steps_) store_state(code, step, ended_state);
    replan_in_own_state(code);
  }

  bool replan_in_own_state(Code& code) override {
    code.store(Width::u8, owes_plan_, ir::i32(1));
    return true;
  }

  // Goes on if a plan is due. If only time stands in the way, the agent is woken for it.
  void require_due(Code& code, BlockId otherwise) const {
    code.when(code.is(code.load(Width::flag, owes_plan_), 0), [&] {
      code.jump_if(planner_.is_busy(code), otherwise);
      const Operand due_at = code.compute(Op::time_add, code.load(Width::i64, last_plan_), period_.length(code));
      code.jump_if(code.compute(Op::is_pending, due_at), otherwise);
    });
  }

  // Goes on unless a `commit` holds the plan off.
  void require_free(Code& code, BlockId otherwise) {
    code.when(is_any_committed(code), [&] {
      hold.note(code, node.span);
      code.jump(otherwise);
    });
  }

  void walk_own_children(Code& code) override {
    // Asked before a plan that is due counts as held off, since the plan is what a pause would put off.
    const bool may_pause = std::ranges::any_of(steps_, [](const Child& step) { return step.node->ends_in_commit; });
    const Operand held_besides_plan = may_pause ? held_for_children(code, dispatch->held) : ir::i32(0);
    if (node.may_commit) {
      const BlockId noted = code.new_block();
      require_due(code, noted);
      require_free(code, noted);
      code.continue_at(noted);
    }
    for (const Child& step : steps_) {
      if (!step.node->suspends && step.node->kind != vm::NodeKind::idle) continue;
      code.seldom_when(load_state(code, step), [&] {
        const Operand state = waiting_state(code, step);
        const Operand pauses = is_holding_off(code, step, held_besides_plan);
        const Operand status = call_run(code, step, state, held_for_children(code, dispatch->held));
        code.when(pauses, [&] { code.when(has_succeeded(code, status), [&] { code.stamp(planned_); }); });
      });
    }
  }

  void do_own_work(Code& code) override {
    const BlockId after = code.new_block();
    code.at(node.span);
    require_due(code, after);
    require_free(code, after);
    code.when(code.is_stamped(planned_), [&] {
      code.wake_next_tick();
      code.jump(after);
    });
    code.stamp(planned_);
    code.store(Width::u8, owes_plan_, ir::i32(0));
    hold.clear(code);
    code.call(planner_.function(), {node.may_commit ? dispatch->held : ir::i32(0)}, ir::Type::none);
    code.jump_if(planner_.is_busy(code), after);
    code.wake_at(code.after(period_.length(code)));
    code.continue_at(after);
  }

  void deliver_to_own_children(const EventFunction& function) override {
    Code& code = function.code;
    Operand is_consumed = ir::i32(0);
    for (const Child& step : steps_) {
      if (!step.node->listens) continue;
      const Operand status = call_event(code, step, function.event, held_for_children(code, function.held));
      is_consumed =
          code.compute(Op::bit_or, is_consumed, code.compute(Op::not_equal, status, operand(Status::ignored)));
    }
    code.when(is_consumed, [&] {
      // A step may have ended in the tick in which the controller started, when the walk passes over it.
      code.wake_next_tick();
      code.leave(operand(Status::running));
    });
  }

  Period period_;
  Address last_plan_, planned_, owes_plan_;
  Planner planner_;
  std::vector<Child> steps_;
};

}  // namespace

void build_controller(const Subject& subject) { Controller(subject).build(); }

}  // namespace ruse::lower
