#include "compiler/ir/optimise.h"

#include <utility>

#include "compiler/ir/copy.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/passes/passes.h"

namespace ruse::ir {
namespace {

// In instructions: how large inlining may make an agent type's visit, and any other function.
constexpr uint64_t visit_budget = 4000;
constexpr uint64_t function_budget = 600;

}  // namespace

Optimiser::Optimiser(Module& module, bool keeps_results)
    : module_(module),
      keeps_results_(keeps_results),
      survey_(survey_calls(module)),
      is_visit_(module.functions.size()),
      specialiser_(module, survey_, draft_),
      numbers_(module.functions.size(), vm::no_index) {
  for (const vm::AgentInfo& agent : module.tables.agents) is_visit_[module.entries[agent.walk_entry].function] = true;
}

const Function& Optimiser::improve(uint32_t function) {
  if (!keeps_results_) {
    results_.clear();
    arena_.clear();
  }
  numbers_[function] = static_cast<uint32_t>(results_.size());
  return results_.emplace_back(improved(function));
}

Function Optimiser::improved(uint32_t function) {
  const bool is_visit = is_visit_[function];
  const bool is_specialised =
      !survey_[function].moves_clock && (is_visit ? specialiser_.specialise(function, Heat::hot, visit_budget)
                                                  : specialiser_.specialise(function, Heat::cold, function_budget));
  if (!is_specialised) return copy_of(module_.functions[function], arena_);
  count_reads(draft_.function, draft_.reads);
  remove_dead_code(draft_);
  if (remove_dead_stores(draft_, module_.tables)) remove_dead_code(draft_);
  if (is_visit && merge_equal_blocks(draft_)) remove_dead_code(draft_);
  return lay_out(draft_, arena_);
}

void Optimiser::replace_functions() {
  for (Entry& entry : module_.entries) entry.function = numbers_[entry.function];
  for (Function& function : results_)
    for_each_call(function, [&](Instruction& call) { call.index = numbers_[call.index]; });
  module_.functions = std::move(results_);
  module_.arena = std::move(arena_);
}

}  // namespace ruse::ir
