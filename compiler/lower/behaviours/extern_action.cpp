// An action that the game runs, or else its stand-in. The node's state is that of its vm::ActionRecord.
#include <cassert>
#include <cstddef>

#include "compiler/lower/behaviours/behaviours.h"
#include "compiler/lower/bodies/body.h"

namespace ruse::lower {
namespace {

using Record = vm::ActionRecord;

constexpr uint32_t extern_start_state = Record::standing_in + 1;

void emit_action_op(Code& code, const Node& node, Op op, Operand outcome = {}) {
  ir::Instruction& instruction = code.emit(op);
  instruction.index = node.extern_index;
  instruction.from = address_of(node.record);
  instruction.a = outcome;
}

//   if status is success or failure: state = ended
//   return status
void end_with_stand_in(Code& code, Node& node, Operand status) {
  code.if_then(code.compute(Op::less, status, operand(Status::running)), [&] {
    code.trace_end(node, status);
    store_state(code, {&node}, ended_state);
  });
  code.ret(status);
}

// start:       set its timers
//              if the game has not bound it: state = standing_in; stand_in.state = start; goto standing_in
//              start_action(record)         the game sets #ends_at, and the state to will_succeed or will_fail
// waiting:     if now < #ends_at: wake then; return running
//              fault if it succeeds without the result that it owes
//              end_action(record, outcome); return outcome
// standing_in: status = stand_in.run(stand_in.state); end if it has; return status
void build_extern_run(const BehaviourContext& context, Node* stand_in) {
  Node& node = context.node;
  Dispatch dispatch(context.frame, node);
  Code& code = dispatch.code;
  reset_node(code, node);
  const Address has_result = node.result ? context.frame.add_byte(node, vm::has_result_field) : Address{};
  if (node.result) code.store(Width::u8, has_result, ir::i32(0));
  context.note_start(code);
  if (stand_in != nullptr) {
    const BlockId standing_in = code.out_of_line([&] {
      end_with_stand_in(code, node, call_run(code, {stand_in}, load_state(code, {stand_in}), dispatch.held_off));
    });
    dispatch.resume_at(Record::standing_in, standing_in);
    code.jump_unless(code.is_bound(node.extern_index), code.out_of_line([&] {
      store_state(code, {&node}, Record::standing_in);
      store_state(code, {stand_in}, start_state);
      code.jump(standing_in);
    }));
  }
  emit_action_op(code, node, Op::start_action);

  const BlockId waiting = code.new_block();
  code.continue_at(waiting);
  dispatch.resume_at(Record::will_succeed, waiting);
  dispatch.resume_at(Record::will_fail, waiting);
  code.jump_if(code.compute(Op::is_pending, code.load(Width::i64, address_of(node.record))),
               dispatch.returning(Status::running));
  const auto end = [&](vm::Outcome outcome) {
    if (node.result && outcome == vm::Outcome::success)
      code.fault_unless(code.load(Width::flag, has_result), vm::Fault::no_result);
    emit_action_op(code, node, Op::end_action, operand(outcome));
    code.trace_end(node, operand(outcome));
    code.ret(operand(outcome));
  };
  code.if_else(
      code.is_not(load_state(code, {&node}), Record::will_fail), [&] { end(vm::Outcome::success); },
      [&] { end(vm::Outcome::failure); });
  dispatch.finish();
}

// abort(outcome):
//   if the game is running it: end_action(record, outcome)
//   if state == standing_in: stand_in.abort(outcome)
//   state = ended
//
// The stand-in takes the place of the action, so its cleanup gets the action's outcome and not `aborted`.
void build_extern_abort(Frame& frame, Node& node, Node* stand_in) {
  Code& code = frame.add_function(function_name(node, "abort"), node.span, &node, node.abort);
  code.function.cold = true;
  const Operand outcome = code.parameter(ir::Type::i32);
  const Operand state = load_state(code, {&node});
  code.if_then(code.compute(Op::less, state, ir::i32(Record::standing_in)),
               [&] { emit_action_op(code, node, Op::end_action, outcome); });
  if (stand_in != nullptr)
    code.if_then(code.is(state, Record::standing_in), [&] { call_abort(code, {stand_in}, outcome); });
  code.trace_end(node, outcome);
  store_state(code, {&node}, ended_state);
  code.ret();
}

// event(number, held_off):
//   fail if an argument is gone
//   if state == standing_in: status = stand_in.event(number); end if it has; return status
//   return ignored
void build_extern_event(const BehaviourContext& context, Node* stand_in) {
  const EventFunction function(context.frame, context.node);
  Code& code = function.code;
  context.fail_if_argument_is_gone(function);
  if (stand_in != nullptr) {
    code.if_then(code.is(load_state(code, {&context.node}), Record::standing_in), [&] {
      end_with_stand_in(code, context.node, call_event(code, {stand_in}, function.event, function.held_off));
    });
  }
  code.ret(operand(Status::ignored));
}

}  // namespace

void build_extern_action(const BehaviourContext& context) {
  Frame& frame = context.frame;
  Node& node = context.node;
  node.extern_index = frame.unit.external(&context.behaviour);
  node.record = frame.add_instant(node, "#ends_at").base;
  node.state = offset_by(address_of(node.record), offsetof(Record, state));
  node.start = extern_start_state;
  node.states.resize(Record::standing_in);

  Node* stand_in = nullptr;
  if (frame.unit.tables.externs[node.extern_index].has_stand_in != 0) {
    stand_in = &frame.add_node(vm::NodeKind::stand_in, "stand_in", node.span, &node);
    stand_in->restart_state = start_state;
    BodyWriter body(frame, *stand_in);
    body.code.function.cold = true;
    body.build(context.behaviour.body);
    node.ends_in_commit = stand_in->ends_in_commit;
  }
  node.add_state({.children = stand_in != nullptr ? std::vector<Child>{{stand_in}} : std::vector<Child>{}});
  node.add_state({});
  assert(node.states.size() == extern_start_state + 1 && "the node's states are those of its record");
  build_committed(frame, node);
  build_extern_run(context, stand_in);
  build_extern_abort(frame, node, stand_in);
  if (node.listens) build_extern_event(context, stand_in);
}

}  // namespace ruse::lower
