#include "compiler/ir/specialise/inlining.h"

#include <algorithm>

#include "compiler/ir/graph.h"
#include "compiler/ir/ops.h"

namespace ruse::ir {

CallSurvey survey_calls(const Module& module) {
  // A tiny function is no larger than a call once it is folded. One with a single use only moves.
  constexpr uint64_t tiny = 16;
  constexpr uint64_t movable = 2000;

  CallSurvey survey(module.functions.size());
  Graph graph;
  for (const Function& function : module.functions) {
    CallFacts& facts = survey[graph.size()];
    graph.add_node();
    for (const Block& block : function.blocks) {
      facts.size += static_cast<uint32_t>(block.instructions.size() + 1 + block.end.targets.size() / 4);
      for (const Instruction& instruction : block.instructions) {
        facts.moves_clock |= instruction.op == Op::service && instruction.service == vm::Service::test_step;
        if (!is_call(instruction.op)) continue;
        graph.add_edge(instruction.index);
        ++survey[instruction.index].uses;
        survey[instruction.index].uses_in_tick_path += function.cold ? 0 : 1;
      }
    }
  }
  for (const Entry& entry : module.entries) ++survey[entry.function].uses;

  const Components calls = components_of(graph);
  std::vector<bool> moves_clock(survey.size());  // by component
  for (const uint32_t function : calls.order) {
    CallFacts& facts = survey[function];
    facts.is_recursive = calls.in_cycle[function];
    facts.inlined_size = facts.expanded_size = facts.size;
    for (const uint32_t callee : graph.successors(function)) {
      facts.moves_clock |= moves_clock[calls.of[callee]];
      if (survey[callee].always_inlined) facts.inlined_size += survey[callee].inlined_size;
      // It can double at each level.
      if (!module.functions[callee].cold)
        facts.expanded_size = std::min<uint64_t>(facts.expanded_size + survey[callee].expanded_size, UINT32_MAX);
    }
    if (facts.moves_clock) moves_clock[calls.of[function]] = true;
    const bool leaves_tick_path = module.functions[function].cold && facts.uses_in_tick_path != 0;
    facts.always_inlined =
        !facts.is_recursive && facts.inlined_size <= (facts.uses == 1 && !leaves_tick_path ? movable : tiny);
  }
  for (uint32_t function = 0; function < survey.size(); ++function) {
    survey[function].moves_clock = moves_clock[calls.of[function]];
  }
  return survey;
}

}  // namespace ruse::ir
