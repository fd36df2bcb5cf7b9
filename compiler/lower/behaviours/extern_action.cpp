// An action that the game runs, or else its stand-in. The node's state is that of its vm::ActionRecord.
#include <cstddef>

#include "compiler/lower/behaviours/behaviours.h"
#include "compiler/lower/bodies/body.h"

namespace ruse::lower {
namespace {

using Record = vm::ActionRecord;

constexpr uint32_t extern_start_state = Record::standing_in + 1;

void tell_game(Code& code, const Node& node, Op op, Operand outcome = {}) {
  ir::Instruction& instruction = code.emit(op);
  instruction.index = node.extern_index;
  instruction.from = address_of(node.record);
  instruction.a = outcome;
}

// Returns `status`, having ended the action with it unless its stand-in goes on.
void follow_stand_in(Code& code, Node& node, Operand status) {
  code.when(code.compute(Op::less, status, operand(Status::running)), [&] {
    code.trace_end(node, status);
    store_state(code, {&node}, ended_state);
  });
  code.leave(status);
}

void build_extern_run(const Subject& subject, Node* stand_in) {
  Node& node = subject.node;
  Dispatch dispatch(subject.frame, node);
  Code& code = dispatch.code;
  reset_node(code, node);
  const Address has_result = node.result ? subject.frame.add_byte(node, vm::has_result_field) : Address{};
  if (node.result) code.store(Width::u8, has_result, ir::i32(0));
  subject.note_start(code);
  if (stand_in != nullptr) {
    const BlockId standing_in = code.aside(
        [&] { follow_stand_in(code, node, call_run(code, {stand_in}, load_state(code, {stand_in}), dispatch.held)); });
    dispatch.resume_at(Record::standing_in, standing_in);
    code.jump_unless(code.is_bound(node.extern_index), code.aside([&] {
      store_state(code, {&node}, Record::standing_in);
      store_state(code, {stand_in}, start_state);
      code.jump(standing_in);
    }));
  }
  tell_game(code, node, Op::start_action);

  const BlockId waiting = code.new_block();
  code.continue_at(waiting);
  dispatch.resume_at(Record::will_succeed, waiting);
  dispatch.resume_at(Record::will_fail, waiting);
  code.jump_if(code.compute(Op::is_pending, code.load(Width::i64, address_of(node.record))),
               dispatch.returning(Status::running));
  const auto end = [&](vm::Outcome outcome) {
    if (node.result && outcome == vm::Outcome::success)
      code.fault_unless(code.load(Width::flag, has_result), vm::Fault::no_result);
    tell_game(code, node, Op::end_action, operand(outcome));
    code.trace_end(node, operand(outcome));
    code.leave(operand(outcome));
  };
  code.either(
      code.is_not(load_state(code, {&node}), Record::will_fail), [&] { end(vm::Outcome::success); },
      [&] { end(vm::Outcome::failure); });
  dispatch.finish();
}

// The stand-in is the action itself, so its cleanup sees the action's outcome.
void build_extern_abort(Frame& frame, Node& node, Node* stand_in) {
  Code& code = frame.add_function(function_name(node, "abort"), node.span, &node, node.abort);
  code.function.cold = true;
  const Operand outcome = code.parameter(ir::Type::i32);
  const Operand state = load_state(code, {&node});
  code.when(code.compute(Op::less, state, ir::i32(Record::standing_in)),
            [&] { tell_game(code, node, Op::end_action, outcome); });
  if (stand_in != nullptr)
    code.when(code.is(state, Record::standing_in), [&] { call_abort(code, {stand_in}, outcome); });
  code.trace_end(node, outcome);
  store_state(code, {&node}, ended_state);
  code.leave();
}

void build_extern_event(const Subject& subject, Node* stand_in) {
  const EventFunction function(subject.frame, subject.node);
  Code& code = function.code;
  subject.fail_if_argument_is_gone(function);
  if (stand_in != nullptr) {
    code.when(code.is(load_state(code, {&subject.node}), Record::standing_in), [&] {
      follow_stand_in(code, subject.node, call_event(code, {stand_in}, function.event, function.held));
    });
  }
  code.leave(operand(Status::ignored));
}

}  // namespace

void build_extern_action(const Subject& subject) {
  Frame& frame = subject.frame;
  Node& node = subject.node;
  node.extern_index = frame.unit.external(&subject.behaviour);
  node.record = frame.add_instant(node, "#ends_at").base;
  node.state = offset_by(address_of(node.record), offsetof(Record, state));
  node.start = extern_start_state;
  node.states.resize(Record::standing_in);

  Node* stand_in = nullptr;
  if (frame.unit.tables.externs[node.extern_index].has_stand_in != 0) {
    stand_in = &frame.add_node(vm::NodeKind::stand_in, "stand_in", node.span, &node);
    stand_in->restart_state = start_state;
    Body body(frame, *stand_in);
    body.code.function.cold = true;
    body.build(subject.behaviour.body);
    node.ends_in_commit = stand_in->ends_in_commit;
  }
  node.add_state({.children = stand_in != nullptr ? std::vector<Child>{{stand_in}} : std::vector<Child>{}});
  node.add_state({});
  build_committed(frame, node);
  build_extern_run(subject, stand_in);
  build_extern_abort(frame, node, stand_in);
  if (node.listens) build_extern_event(subject, stand_in);
}

}  // namespace ruse::lower
