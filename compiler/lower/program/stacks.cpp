#include "compiler/lower/program/stacks.h"

#include <algorithm>
#include <cassert>

#include "compiler/lower/bodies/body.h"

namespace ruse::lower {
namespace {

constexpr uint32_t running_state(size_t behaviour) { return starting_state(behaviour) + 1; }

class StackBuilder {
 public:
  StackBuilder(Unit& unit, const model::Agent& agent) : unit_(unit), agent_(agent) {}

  Stacks build() {
    result_.info.stacks = range_at_end(unit_.tables.stacks, agent_.stacks.size());
    build_entries();
    return std::move(result_);
  }

 private:
  Code& add_entry(Frame& frame, const char* job, uint32_t& entry) {
    Code& code = frame.add_function(agent_.name + "." + job, agent_.span, nullptr);
    code.function.cold = &entry != &result_.info.walk_entry;
    entry = unit_.add_entry(code.index);
    return code;
  }

  // A stack is one `run` line. It has two states for each behaviour that the game can assign to it: about to start, and
  // running.
  void add_stack(Frame& frame, const std::vector<const model::Step*>& steps) {
    Node& stack = *result_.nodes.emplace_back(&frame.add_node(vm::NodeKind::stack, agent_.name, agent_.span, nullptr));
    stack.full_name = agent_.full_name;
    stack.restart_state = start_state;
    stack.states.resize(1);
    for (const model::Step* step : steps) {
      assert(stack.states.size() % 2 == 1 && "see starting_state");
      stack.add_state({});
      stack.add_state({.children = {{&build_step_wrapper(frame, vm::NodeKind::top_level, *step, &stack)}}});
    }
    build_abort(frame, stack);
  }

  //   for each stack, and each behaviour i of it:
  //     if stack.state == state_of(i):
  //       status = <call>
  //       if that has ended it: stack.state = ended; tell the game
  template <class Call>
  void for_each_stack(Code& code, uint32_t (*state_of)(size_t), Call call) {
    for (size_t line = 0; line < result_.nodes.size(); ++line) {
      Node& stack = *result_.nodes[line];
      const BlockId next = code.new_block();
      const Operand state = load_state(code, {&stack});
      for (size_t number = 0; number < agent_.stacks[line].size(); ++number) {
        code.if_then(code.is(state, state_of(number)), [&] {
          const Operand status = call(stack, running_state(number), stack.states[running_state(number)].children[0]);
          code.jump_unless(code.compute(Op::less, status, operand(Status::running)), next);
          store_state(code, {&stack}, ended_state);
          code.service(vm::Service::stack_ended, result_.info.stacks.first + static_cast<uint32_t>(line),
                       code.plus(status, static_cast<int32_t>(number) * 4), {});
          code.jump(next);
        });
      }
      code.continue_at(next);
    }
  }

  // The functions that the runtime calls:
  //
  // start():        each stack that is about to start: state = running; behaviour.run(start)
  // tick():         each running stack: behaviour.run(behaviour.state)        its entry is vm::AgentInfo::walk_entry
  // event(number):  each running stack: behaviour.event(number)
  // sweep():        event(sweep), if any node can fail because an entity is gone
  // abort(outcome): each stack: stack.abort(outcome)
  void build_entries() {
    Frame frame(unit_);
    for (const auto& steps : agent_.stacks) add_stack(frame, steps);
    const Operand not_held_off = ir::i32(0);

    Code& start = add_entry(frame, "start", result_.info.start_entry);
    for_each_stack(start, starting_state, [&](Node& stack, uint32_t running, const Child& behaviour) {
      store_state(start, {&stack}, running);
      store_state(start, behaviour, start_state);
      return call_run(start, behaviour, ir::i32(start_state), not_held_off);
    });
    start.ret();
    Code& tick = add_entry(frame, "walk", result_.info.walk_entry);
    for_each_stack(tick, running_state, [&](Node&, uint32_t, const Child& behaviour) {
      return call_run(tick, behaviour, load_state(tick, behaviour), not_held_off);
    });
    tick.ret();
    Code& event = add_entry(frame, "event", result_.info.event_entry);
    const Operand number = event.parameter(ir::Type::i32);
    for_each_stack(event, running_state, [&](Node&, uint32_t, const Child& behaviour) {
      return call_event(event, behaviour, number, not_held_off);
    });
    event.trace({.kind = vm::TraceKind::settled, .span = agent_.span, .argument = ir::i32(0)});
    event.ret();
    Code& sweep = add_entry(frame, "sweep", result_.info.sweep_entry);
    if (std::ranges::any_of(result_.nodes, &Node::sweeps))
      sweep.call(event.index, {ir::i32(unit_.sweep_event())}, ir::Type::none);
    sweep.ret();
    Code& abort = add_entry(frame, "abort", result_.info.abort_entry);
    const Operand outcome = abort.parameter(ir::Type::i32);
    for (Node* stack : result_.nodes) call_abort(abort, {stack}, outcome);
    abort.ret();

    frame.finish(result_.nodes, result_.allocator);
    for (size_t line = 0; line < result_.nodes.size(); ++line) {
      std::vector<uint32_t> names;
      for (const model::Step* step : agent_.stacks[line]) {
        names.push_back(unit_.catalogue.string(step->behaviour != nullptr ? step->behaviour->full_declared_name
                                                                          : unit_.catalogue.quote(step->text)));
      }
      unit_.tables.stacks.push_back({result_.nodes[line]->row, unit_.catalogue.indices(names)});
      result_.info.holds_entities |= result_.nodes[line]->holds_entities ? 1 : 0;
    }
    result_.functions = {start.index, tick.index, event.index, abort.index};
  }

  Unit& unit_;
  const model::Agent& agent_;
  Stacks result_;
};

}  // namespace

Stacks lower_stacks(Unit& unit, const model::Agent& agent) { return StackBuilder(unit, agent).build(); }

}  // namespace ruse::lower
