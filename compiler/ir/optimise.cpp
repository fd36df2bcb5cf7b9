#include "compiler/ir/optimise.h"

#include <algorithm>
#include <optional>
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
        specialiser_(module, survey_),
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
    std::optional<Function> function;
    if (!survey_[original].moves_clock) {
      function = is_visit ? specialiser_.specialise(original, Heat::hot, visit_budget)
                          : specialiser_.specialise(original, Heat::cold, function_budget);
    }
    if (!function) {
      Function unchanged = module_.functions[original];
      move_to_arena(unchanged, arena_);
      return unchanged;
    }
    std::vector<uint32_t> reads = count_reads(*function);
    remove_dead_code(*function, reads);
    if (remove_dead_stores(*function, reads, module_.tables)) remove_dead_code(*function, reads);
    if (is_visit && merge_equal_blocks(*function, reads)) remove_dead_code(*function, reads);
    lay_out(*function, reads, specialiser_.arena, arena_);
    return std::move(*function);
  }

  Module& module_;
  const CallSurvey survey_;
  Specialiser specialiser_;
  Arena arena_;                    // of the improved functions
  std::vector<uint32_t> numbers_;  // by original function
  std::vector<uint32_t> wanted_;   // the originals, by new number
};

}  // namespace

void optimise(Module& module) { Optimiser(module).run(); }

}  // namespace ruse::ir
