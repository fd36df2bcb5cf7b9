#include "compiler/lower/program/depth.h"

#include <algorithm>
#include <cassert>

#include "compiler/ir/graph.h"
#include "compiler/lower/code/builder.h"
#include "compiler/lower/tables/limit.h"

namespace ruse::lower {
namespace {

// Finds the functions that must count their depth: those from which calls can go too deep, and all that they call.
std::vector<bool> find_counting(const Unit& unit, const ir::Graph& calls, const ir::Components& components) {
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

// Turns the spare register after the parameters into one more parameter. Returns the depth to pass to callees.
//
//   if depth > the limit: fault
//   deeper = depth + 1
Operand check_depth(ir::Function& function, ir::Arena& arena) {
  assert(function.blocks[0].instructions.empty() && "receive_arguments leaves the first block for this");
  const Operand depth{ir::Type::i32, function.parameter_count++};
  Builder builder({}, arena);
  builder.function = std::move(function);
  builder.position = builder.function.position;
  const BlockId body = builder.function.blocks[0].end.targets[0];
  builder.switch_to(0);
  builder.fault_unless(builder.compute(Op::less_equal, depth, ir::i32(vm::max_call_depth)), vm::Fault::calls_too_deep);
  const Operand deeper = builder.plus(depth, 1);
  builder.jump(body);
  function = std::move(builder.function);
  return deeper;
}

void count_depth(Unit& unit, const std::vector<bool>& counts) {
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

// The scratch that the deepest calls need. A recursive cycle counts as if it ran to the limit of depth.
uint32_t measure_scratch(const Unit& unit, const ir::Graph& calls, const ir::Components& components) {
  struct Demand {
    uint64_t at_the_end = 0, each_turn = 0;
    [[nodiscard]] uint64_t total() const { return at_the_end + each_turn * vm::max_call_depth; }
  };
  std::vector<Demand> demands(components.of.size());
  uint64_t most = 0;
  for (const uint32_t index : components.order) {
    const ir::Function& function = unit.module.functions[index];
    Demand& demand = demands[components.of[index]];
    demand.at_the_end = std::max<uint64_t>(demand.at_the_end, function.scratch_size);
    const uint32_t callee_scratch = unit.summaries.first_of(index, Reference::Kind::callee_scratch);
    for (const uint32_t callee : calls.successors(index)) {
      if (components.of[callee] == components.of[index]) {
        demand.each_turn = std::max<uint64_t>(demand.each_turn, callee_scratch);
      } else {
        demand.at_the_end = std::max(demand.at_the_end, callee_scratch + demands[components.of[callee]].total());
      }
    }
    most = std::max(most, demand.total());
    if (most <= vm::max_scratch_size) continue;
    const auto callee = std::ranges::find(unit.callees, index, &Callee::index);
    throw OverLimit{
        callee != unit.callees.end() ? callee->function->span : unit.catalogue.latest_span(),
        "the variables of `" + function.name + "` and of what it calls can take more than the limit of 64 MiB",
        "use smaller lists and maps in functions that recurse"};
  }
  return static_cast<uint32_t>(align_up(most, 8));
}

}  // namespace

void bound_calls(Unit& unit) {
  const ir::Graph calls = unit.summaries.calls();
  const ir::Components components = ir::components_of(calls);
  count_depth(unit, find_counting(unit, calls, components));
  unit.tables.program.scratch_size = measure_scratch(unit, calls, components);
}

}  // namespace ruse::lower
