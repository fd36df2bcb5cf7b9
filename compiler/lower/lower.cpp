#include "compiler/lower/lower.h"

#include "compiler/ir/graph.h"
#include "compiler/lower/behaviours/behaviours.h"
#include "compiler/lower/program/agents.h"
#include "compiler/lower/program/functions.h"
#include "compiler/lower/tables/limit.h"

namespace ruse::lower {
namespace {

// Only now is it known which keys some condition reads, and no longer needed which key a team address is in.
void erase_marks(const Unit& unit, ir::Block& block) {
  block.instructions.remove_if([&](const ir::Instruction& instruction) {
    return instruction.op == Op::wake_at && instruction.index == wake_if_watched &&
           unit.tables.keys[instruction.from.base].watched == 0;
  });
  for (ir::Instruction& instruction : block.instructions) {
    if (instruction.op == Op::wake_at) {
      instruction.index = 0;
      instruction.from = {};
    }
    for (Address* at : {&instruction.at, &instruction.from}) {
      if (at->space == ir::Space::team) at->base = 0;
    }
  }
}

struct Calls {
  ir::Graph graph;
  std::vector<uint32_t> windows;  // by function: where the scratch of its callees starts
};

// One pass for both, since the code of a large program does not fit in the processor's cache.
Calls erase_marks_and_find_calls(Unit& unit) {
  Calls calls;
  for (ir::Function& function : unit.module.functions) {
    calls.graph.add_node();
    uint32_t& window = calls.windows.emplace_back(0);
    for (ir::Block& block : function.blocks) {
      erase_marks(unit, block);
      for (const ir::Instruction& call : block.instructions) {
        if (call.op != Op::call && call.op != Op::call_cleanup) continue;
        calls.graph.add_edge(call.index);
        window = call.from.offset;
      }
    }
  }
  return calls;
}

// The scratch that the deepest calls need. A cycle of calls is left at the limit of depth at the latest.
uint32_t measure_scratch(Unit& unit, const Calls& calls) {
  const ir::Components components = ir::components_of(calls.graph);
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
    for (const uint32_t callee : calls.graph.successors(index)) {
      if (components.of[callee] == components.of[index]) {
        demand.each_turn = std::max<uint64_t>(demand.each_turn, calls.windows[index]);
      } else {
        demand.at_the_end = std::max(demand.at_the_end, calls.windows[index] + demands[components.of[callee]].total());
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

ir::Module lower_program(const model::Program& program, const syntax::Sources& sources, const Options& options) {
  Unit unit(program, sources, options);
  for (const model::Behaviour* behaviour : order_behaviours(program)) lower_behaviour(unit, *behaviour);
  NeedFinder finder(unit.module);
  for (const model::Agent* agent : program.agents) lower_agent(unit, *agent, finder);
  lower_team(unit);
  if (options.tests) {
    for (const model::Test* test : program.tests) lower_test(unit, *test);
  }
  lower_callees(unit);
  limit_call_depth(unit);
  unit.tables.program.scratch_size = measure_scratch(unit, erase_marks_and_find_calls(unit));
  return std::move(unit.module);
}

}  // namespace

std::optional<ir::Module> lower(const model::Program& program, const syntax::Sources& sources, const Options& options,
                                syntax::Diagnostics& diagnostics) {
  try {
    return lower_program(program, sources, options);
  } catch (const OverLimit& limit) {
    diagnostics.error(limit.span, limit.message).with_help(limit.help);
    return std::nullopt;
  }
}

}  // namespace ruse::lower
