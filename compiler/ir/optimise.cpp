#include "compiler/ir/optimise.h"

#include <algorithm>
#include <utility>

#include "compiler/ir/copy.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/passes/passes.h"
#include "compiler/ir/specialise/specialiser.h"

namespace ruse::ir {
namespace {

// In instructions: how large inlining may make an agent type's visit, and any other function.
constexpr uint64_t visit_budget = 4000;
constexpr uint64_t function_budget = 600;

class Optimiser {
 public:
  explicit Optimiser(Module& module)
      : module_(module),
        survey_(survey_calls(module)),
        specialiser_(module, survey_, draft_),
        numbers_(module.functions.size(), vm::no_index) {}

  void run() {
    std::vector<bool> is_visit(module_.functions.size());
    for (const vm::AgentInfo& agent : module_.tables.agents)
      is_visit[module_.entries[agent.walk_entry].function] = true;
    std::vector<Function> functions;
    for (Entry& entry : module_.entries) {
      entry.function = number_of(entry.function);
      while (functions.size() < wanted_.size()) {
        const uint32_t original = wanted_[functions.size()];
        renumber_calls(functions.emplace_back(improve(original, is_visit[original])));
      }
    }
    module_.functions = std::move(functions);
    module_.arena = std::move(arena_);
  }

 private:
  uint32_t number_of(uint32_t original) {
    if (numbers_[original] == vm::no_index) {
      numbers_[original] = static_cast<uint32_t>(wanted_.size());
      wanted_.push_back(original);
    }
    return numbers_[original];
  }

  void renumber_calls(Function& function) {
    for (Block& block : function.blocks) {
      for (Instruction& instruction : block.instructions) {
        if (is_call(instruction.op)) instruction.index = number_of(instruction.index);
      }
    }
  }

  Function improve(uint32_t original, bool is_visit) {
    const bool is_specialised =
        !survey_[original].moves_clock && (is_visit ? specialiser_.specialise(original, Heat::hot, visit_budget)
                                                    : specialiser_.specialise(original, Heat::cold, function_budget));
    if (!is_specialised) return copy_of(module_.functions[original], arena_);
    count_reads(draft_.function, draft_.reads);
    remove_dead_code(draft_);
    if (remove_dead_stores(draft_, module_.tables)) remove_dead_code(draft_);
    if (is_visit && merge_equal_blocks(draft_)) remove_dead_code(draft_);
    return lay_out(draft_, arena_);
  }

  Module& module_;
  const CallSurvey survey_;
  Draft draft_;
  Specialiser specialiser_;
  Arena arena_;                    // of the improved functions
  std::vector<uint32_t> numbers_;  // by original function
  std::vector<uint32_t> wanted_;   // the originals, by new number
};

}  // namespace

void optimise(Module& module) { Optimiser(module).run(); }

}  // namespace ruse::ir
