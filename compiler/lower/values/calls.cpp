// Calls to the script's functions and to the game's.
//
// A small argument passes in registers, a leaf each. Large ones, and a result that is no scalar, pass in scratch.
#include "compiler/lower/values/expressions.h"
#include "compiler/lower/values/testing.h"

namespace ruse::lower {
namespace {

uint32_t take_scratch(uint32_t& used, const Layout& layout) {
  return std::exchange(used, used + static_cast<uint32_t>(align_up(layout.size, 8)));
}

ir::Type register_type(const Layout* result) {
  return result != nullptr && result->is_scalar ? type_of(result->leaves[0].width) : ir::Type::none;
}

const Layout* result_layout(Code& code, const model::Function& function) {
  return function.result != nullptr ? &code.unit.layouts.of(function.result) : nullptr;
}

//   copy the large arguments into the outgoing scratch
//   burn a turn's fuel
//   result = function(the leaves of the small arguments)
Value call_script(Code& code, const model::Function& function, const std::vector<Value>& arguments) {
  std::vector<Operand> leaves;
  uint32_t scratch = 0;
  for (const Value& argument : arguments) {
    const Layout& layout = *argument.layout;
    if (!layout.is_small) {
      code.put(code.outgoing(layout, take_scratch(scratch, layout)), argument);
      continue;
    }
    for (size_t leaf = 0; leaf < layout.leaves.size(); ++leaf) leaves.push_back(code.leaf(argument, leaf));
  }
  const Layout* result = result_layout(code, function);
  code.burn(vm::fuel_per_turn);
  const Operand returned = code.call(code.unit.callee(&function, code.watches), leaves, register_type(result));
  const Value value =
      result == nullptr || result->is_scalar ? Value{result, returned} : code.copy_of(code.outgoing(*result, 0));
  if (function.is_test) forget_gone_entities(code);
  return value;
}

// The game's answer is not trusted to be well formed.
Value checked_answer(Code& code, const Value& answer) {
  const Layout& layout = *answer.layout;
  if (layout.is_scalar && layout.holds_entities) {
    const Operand entity = code.scalar(answer);
    const Operand exists = code.compute(Op::alive, entity);
    if (layout.is_plain_entity()) code.fault_unless(exists, vm::Fault::entity_gone);
    return {&layout, code.compute(Op::select, exists, entity, ir::i64(0))};
  }
  if (!vm::is_bindable(layout.kind)) code.scrub(answer);
  return answer;
}

//   record = the arguments; answer = 0
//   call_extern(record, answer)
//   check the answer
Value call_game(Code& code, const model::Function& function, const std::vector<Value>& arguments) {
  const Layout* result = result_layout(code, function);
  const Layout& record = code.unit.layouts.record(function.parameters);
  code.meter(record);
  const Value packed = code.pack(record, arguments);
  const Value answer = result != nullptr ? code.local(*result) : Value{nullptr, {}, {ir::Space::scratch}};
  if (result != nullptr) code.clear(answer);
  ir::Instruction& call = code.emit(Op::call_extern);
  call.index = code.unit.external(&function);
  call.at = packed.at;
  call.from = answer.at;
  return result != nullptr ? checked_answer(code, answer) : Value{};
}

}  // namespace

// For an extern that has a stand-in:
//
//   if the game has bound it: call the game
//   else: call the stand-in
//
// A condition that is waited on cannot watch an extern, so it is polled.
Value call_function(Code& code, const model::Function& function, const std::vector<Value>& arguments) {
  if (!function.is_extern) return call_script(code, function, arguments);
  if (code.watches) code.wake_next_tick();
  if (!function.has_body || !code.unit.options.stand_ins) return call_game(code, function, arguments);

  const Layout* layout = result_layout(code, function);
  const Value result = layout != nullptr ? code.local(*layout) : Value{};
  const auto keep = [&](const Value& answer) {
    if (layout != nullptr) code.put(result, answer);
  };
  const ScopedValue already_polled(code.watches, false);
  const Operand is_bound = code.is_bound(code.unit.external(&function));
  const BlockId testing = code.current_block();
  code.if_else(
      is_bound, [&] { keep(call_game(code, function, arguments)); },
      [&] { keep(call_script(code, function, arguments)); });
  // Speed matters most in a game, where stand-ins do not run.
  code.function.blocks[testing].end.seldom = 1;
  return result;
}

std::vector<Value> receive_arguments(Code& code, const model::Function& function) {
  code.function.result = register_type(result_layout(code, function));
  std::vector<Operand> leaves;
  for (const model::Variable* parameter : function.parameters) {
    const Layout& layout = code.unit.layouts.of(parameter->type);
    if (!layout.is_small) continue;
    for (const Layout::Leaf& leaf : layout.leaves) leaves.push_back(code.parameter(type_of(leaf.width)));
  }
  code.new_register(ir::Type::i32);
  // The first block is left for the check of the depth.
  code.continue_at(code.new_block());

  std::vector<Value> values;
  uint32_t scratch = 0;
  auto next_leaf = leaves.begin();
  for (const model::Variable* parameter : function.parameters) {
    const Layout& layout = code.unit.layouts.of(parameter->type);
    if (!layout.is_small) {
      values.push_back(code.incoming(layout, take_scratch(scratch, layout)));
    } else if (layout.is_scalar) {
      values.push_back({&layout, *next_leaf++});
    } else {
      const Value whole = values.emplace_back(code.local(layout));
      for (const Layout::Leaf& leaf : layout.leaves)
        code.store(leaf.width, offset_by(whole.at, leaf.offset), *next_leaf++);
    }
  }
  return values;
}

void return_value(Code& code, const Value& value) {
  if (!value.layout->is_scalar) code.put(code.incoming(*value.layout, 0), value);
  code.ret(value.operand);
}

}  // namespace ruse::lower
