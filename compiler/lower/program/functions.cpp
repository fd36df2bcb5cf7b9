#include "compiler/lower/program/functions.h"

#include "compiler/ir/graph.h"
#include "compiler/lower/bodies/routine.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

void write_function_body(Code& code, const model::Block& block, bool gives_value) {
  // Cleanup and tests may call any function.
  code.may_see_gone = true;
  Routine routine(code);
  routine.write_all(block);
  routine.on_exit(Exit::finished, [&] { gives_value ? code.fault(vm::Fault::corrupt_state) : code.leave(); });
  code.frame.finish();
}

void lower_callee(Unit& unit, const Callee& callee) {
  const model::Function& function = *callee.function;
  Frame frame(unit);
  Code& code = frame.add_function(function.name, function.span, nullptr, callee.index);
  code.watches = callee.watches;
  code.is_test = code.function.cold = function.is_test;
  const std::vector<Value> arguments = receive_arguments(code, function);
  for (size_t number = 0; number < arguments.size(); ++number) {
    const model::Variable* parameter = function.parameters[number];
    if (function.is_test && arguments[number].layout->loses_entities()) {
      code.put(code.declare(parameter), arguments[number]);
    } else {
      frame.bind(parameter, arguments[number]);
    }
  }
  write_function_body(code, function.body, function.result != nullptr);
}

// Those from which calls can go too deep, and all that they call. Any other needs no count.
std::vector<bool> find_counting(const Unit& unit) {
  const ir::CallGraph calls = ir::call_graph(unit.module);
  const ir::Components& components = calls.components;
  std::vector<bool> is_script(calls.size());
  for (const Callee& callee : unit.callees) is_script[callee.index] = true;
  std::vector<int32_t> heights(calls.size());
  std::vector<bool> counts(calls.size());
  for (const uint32_t function : components.order) {
    if (!is_script[function]) continue;
    int32_t below = components.in_cycle[function] ? vm::max_call_depth : 0;
    for (const uint32_t callee : calls.successors(function)) below = std::max(below, heights[callee]);
    heights[function] = std::min(below, vm::max_call_depth) + 1;
    counts[function] = heights[function] > vm::max_call_depth;
  }
  for (auto function = components.order.rbegin(); function != components.order.rend(); ++function) {
    if (!counts[*function]) continue;
    for (const uint32_t callee : calls.successors(*function)) counts[callee] = is_script[callee];
  }
  return counts;
}

// The spare register after the parameters becomes one more. Returns what the function passes on to its callees.
Operand check_depth(ir::Function& function, ir::Arena& arena) {
  const Operand depth{ir::Type::i32, function.parameter_count++};
  Builder builder({}, arena);
  builder.function = std::move(function);
  builder.position = builder.function.position;
  const BlockId body = builder.function.blocks[0].end.targets[0];
  builder.enter(0);
  builder.fault_unless(builder.compute(Op::less_equal, depth, ir::i32(vm::max_call_depth)), vm::Fault::calls_too_deep);
  const Operand deeper = builder.plus(depth, 1);
  builder.jump(body);
  function = std::move(builder.function);
  return deeper;
}

}  // namespace

void lower_callees(Unit& unit) {
  while (unit.lowered_callees < unit.callees.size()) lower_callee(unit, unit.callees[unit.lowered_callees++]);
}

void lower_test(Unit& unit, const model::Test& test) {
  Frame frame(unit);
  Code& code = frame.add_function("test " + test.name, test.span, nullptr);
  code.is_test = code.function.cold = true;
  unit.tables.tests.push_back({unit.catalogue.string(test.name), code.position, test.rate, unit.add_entry(code.index)});
  write_function_body(code, test.body, false);
}

void limit_call_depth(Unit& unit) {
  if (unit.callees.empty()) return;
  const std::vector<bool> counts = find_counting(unit);
  if (std::find(counts.begin(), counts.end(), true) == counts.end()) return;
  for (size_t index = 0; index < counts.size(); ++index) {
    ir::Function& function = unit.module.functions[index];
    const Operand depth = counts[index] ? check_depth(function, unit.module.arena) : ir::i32(1);
    for (ir::Block& block : function.blocks) {
      for (ir::Instruction& instruction : block.instructions) {
        if (instruction.op == Op::call && counts[instruction.index])
          instruction.arguments.add(unit.module.arena, depth);
      }
    }
  }
}

}  // namespace ruse::lower
