// Makes the functions of a valid module faster, in linear time, without changing their results, their fuel or where
// they fault. It gives them one at a time, so that a back end can be done with each while it is still in the cache.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/ir.h"
#include "compiler/ir/passes/draft.h"
#include "compiler/ir/specialise/specialiser.h"

namespace ruse::ir {

class Optimiser {
 public:
  Optimiser(Module& module, bool keeps_results);

  // The result lasts until the next call. It calls other functions by their numbers in the module.
  const Function& improve(uint32_t function);

  // If it keeps its results, and they include all that the entries reach: leaves the module with those alone,
  // renumbered.
  void replace_functions();

 private:
  Function improved(uint32_t function);

  Module& module_;
  const bool keeps_results_;
  const CallSurvey survey_;
  std::vector<const vm::AgentInfo*> walkers_;  // by function: an agent type whose walk it is, if any
  Draft draft_;
  Specialiser specialiser_;
  std::vector<Function> results_;
  std::vector<uint32_t> numbers_;  // by function: its place in `results_`
  Arena arena_;                    // of `results_`
};

}  // namespace ruse::ir
