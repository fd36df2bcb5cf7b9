// A machine: its members, around its top layer.
#include "compiler/lower/behaviours/behaviours.h"
#include "compiler/lower/behaviours/layer.h"

namespace ruse::lower {
namespace {

//   if the layer has ended, or a handler in it has said `succeed` or `fail`: abort(outcome); return outcome
void end_with_layer(Code& code, Node& machine, Operand status) {
  propagate_end(code, machine, status);
  code.if_then(code.compute(Op::less, status, operand(Status::running)), [&] {
    code.call(machine.abort, {status}, ir::Type::none);
    code.ret(status);
  });
}

// event(number, held_off):
//   fail if an argument is gone
//   status = layer.event(number); end if the layer has; return running if it consumed the event
//   run the machine's own `on` handlers
//   return ignored
void build_machine_event(const BehaviourContext& context, MemberWriter& members, const Child& layer) {
  const EventFunction function(context.frame, context.node);
  Code& code = function.code;
  context.fail_if_argument_is_gone(function);
  const Operand status = call_event(code, layer, function.event, function.held_off);
  end_with_layer(code, context.node, status);
  code.if_then(code.compute(Op::equal, status, operand(Status::running)), [&] { code.ret(status); });
  for (const model::Clause& handler : context.behaviour.members.clauses) {
    members.handle(function, handler, [&](Exit exit) {
      exit == Exit::consume ? code.ret(operand(Status::running)) : end_behaviour(code, context.node, exit);
    });
  }
  code.ret(operand(Status::ignored));
}

}  // namespace

// start:   set its timers; clear the history; <variables>; <enter>
//          state = S; layer.state = start
// calling: status = layer.run(layer.state); end if the layer has
//          unless it is starting: run each `update` that is due
//          return running
// S:       if it started in this tick: return running
//          goto calling
void build_machine(const BehaviourContext& context) {
  Frame& frame = context.frame;
  Node& node = context.node;
  MemberWriter members(frame, node, context.behaviour.members);
  const MachineHistory history(frame, node, *context.behaviour.layer);
  const Child layer{&Layer(frame, *context.behaviour.layer, node, history).node};
  const uint32_t running = node.add_state({.children = {layer}});
  node.ends_in_commit = layer.node->ends_in_commit;
  build_committed(frame, node);

  Dispatch dispatch(frame, node);
  Code& code = dispatch.code;
  const ExitWriter write_exit = [&](Exit exit) { end_behaviour(code, node, exit); };
  members.begin(code);
  context.note_start(code);
  history.start(code);
  members.enter(code, write_exit);
  store_state(code, {&node}, running);
  store_state(code, layer, start_state);
  const BlockId calling = code.new_block();
  code.continue_at(calling);
  const Operand state = load_state(code, layer);
  end_with_layer(code, node, call_run(code, layer, state, dispatch.held_off));
  if (members.update_count() != 0)
    code.jump_if(code.is(dispatch.state, start_state), dispatch.returning(Status::running));
  for (size_t number = 0; number < members.update_count(); ++number) members.update(code, number, write_exit);
  code.ret(operand(Status::running));
  dispatch.resume_at(running, code.out_of_line([&] {
    history.jump_if_just_started(code, dispatch.returning(Status::running));
    code.jump(calling);
  }));

  if (node.listens) build_machine_event(context, members, layer);
  members.finish();
  dispatch.finish();
}

}  // namespace ruse::lower
