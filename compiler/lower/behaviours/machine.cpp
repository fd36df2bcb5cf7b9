#include "compiler/lower/behaviours/behaviours.h"
#include "compiler/lower/behaviours/layer.h"

namespace ruse::lower {
namespace {

// The machine ends as its top layer does.
void follow_layer(Code& code, Node& machine, Operand status) {
  end_if_told(code, machine, status);
  code.when(code.compute(Op::less, status, operand(Status::running)), [&] {
    code.call(machine.abort, {status}, ir::Type::none);
    code.leave(status);
  });
}

void build_machine_event(const Subject& subject, Members& members, const Child& layer) {
  const EventFunction function(subject.frame, subject.node);
  Code& code = function.code;
  subject.fail_if_argument_is_gone(function);
  const Operand status = call_event(code, layer, function.event, function.held);
  follow_layer(code, subject.node, status);
  code.when(code.compute(Op::equal, status, operand(Status::running)), [&] { code.leave(status); });
  for (const model::Clause& handler : subject.behaviour.members.clauses) {
    members.handle(function, handler, [&](Exit exit) {
      exit == Exit::consume ? code.leave(operand(Status::running)) : end_behaviour(code, subject.node, exit);
    });
  }
  code.leave(operand(Status::ignored));
}

}  // namespace

void build_machine(const Subject& subject) {
  Frame& frame = subject.frame;
  Node& node = subject.node;
  Members members(frame, node, subject.behaviour.members);
  const MachineMemory memory(frame, node, *subject.behaviour.layer);
  const Child layer{&Layer(frame, *subject.behaviour.layer, node, memory).node};
  const uint32_t running = node.add_state({.children = {layer}});
  node.ends_in_commit = layer.node->ends_in_commit;
  build_committed(frame, node);

  Dispatch dispatch(frame, node);
  Code& code = dispatch.code;
  const Ending ending = [&](Exit exit) { end_behaviour(code, node, exit); };
  members.begin(code);
  subject.note_start(code);
  memory.start(code);
  members.enter(code, ending);
  store_state(code, {&node}, running);
  store_state(code, layer, start_state);
  const BlockId calling = code.new_block();
  code.continue_at(calling);
  const Operand state = load_state(code, layer);
  follow_layer(code, node, call_run(code, layer, state, dispatch.held));
  if (members.update_count() != 0)
    code.jump_if(code.is(dispatch.state, start_state), dispatch.returning(Status::running));
  for (size_t number = 0; number < members.update_count(); ++number) members.update(code, number, ending);
  code.leave(operand(Status::running));
  dispatch.resume_at(running, code.aside([&] {
    memory.jump_if_just_started(code, dispatch.returning(Status::running));
    code.jump(calling);
  }));

  if (node.listens) build_machine_event(subject, members, layer);
  members.finish();
  dispatch.finish();
}

}  // namespace ruse::lower
