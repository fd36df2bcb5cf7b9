#include "compiler/ir/optimise.h"

#include <utility>

#include "compiler/ir/copy.h"
#include "compiler/ir/lookup/lookup.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/passes/passes.h"
#include "compiler/ir/resume/resume.h"

namespace ruse::ir {
namespace {

// In instructions: how large inlining may make a function, by its Heat.
constexpr uint64_t budgets[] = {600, 1200, 4000};
// A copy of all that a type can run is most of a game's bytecode, so only a type with a tick path this small has one.
constexpr uint64_t largest_hot_path = 8000;
// The passes that trade size for speed are only for a walk that is this small once it is inlined.
constexpr uint64_t largest_tuned_walk = 3000;

// A frame that is called, and not inlined, leaves its nodes in states that the walk does not know.
bool is_small_and_self_contained(const Function& walk, const Module& module) {
  bool calls_frame = false;
  for_each_call(walk, [&](const Instruction& call) {
    const Function& callee = module.functions[call.index];
    calls_frame = calls_frame || (callee.frame_size != 0 && !callee.cold);
  });
  return !calls_frame && size_of(walk) <= largest_tuned_walk;
}

}  // namespace

Optimiser::Optimiser(Module& module, bool keeps_results)
    : module_(module),
      keeps_results_(keeps_results),
      survey_(survey_calls(module)),
      walkers_(module.functions.size()),
      specialiser_(module, survey_, draft_),
      numbers_(module.functions.size(), vm::no_index) {
  for (const vm::AgentInfo& agent : module.tables.agents) walkers_[module.entries[agent.walk_entry].function] = &agent;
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
  const bool is_visit = walkers_[function] != nullptr;
  const Heat heat = !is_visit                                            ? Heat::cold
                    : survey_[function].expanded_size > largest_hot_path ? Heat::warm
                                                                         : Heat::hot;
  const bool is_specialised =
      !survey_[function].moves_clock && specialiser_.specialise(function, heat, budgets[static_cast<size_t>(heat)]);
  if (!is_specialised) return copy_of(module_.functions[function], arena_);
  count_reads(draft_.function, draft_.reads);
  remove_dead_code(draft_);
  if (remove_dead_stores(draft_, module_.tables)) remove_dead_code(draft_);
  if (is_visit && merge_equal_blocks(draft_)) remove_dead_code(draft_);
  if (heat == Heat::hot && is_small_and_self_contained(draft_.function, module_)) {
    use_lookup_tables(draft_, module_);
    add_resume_points(draft_, module_, *walkers_[function]);
  }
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
