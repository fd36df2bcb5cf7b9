#include "compiler/ir/specialise/specialiser.h"

#include "compiler/ir/passes/passes.h"
#include "compiler/ir/specialise/partial_evaluator.h"

namespace ruse::ir {

bool Specialiser::specialise(uint32_t function, Heat function_heat, uint64_t inlining_budget) {
  const Source& source = source_of(function);
  // An attempt that is given up does not release its paths.
  if (spare_paths_.size() != paths_.size()) {
    spare_paths_.clear();
    for (Path& path : paths_) release(&path);
  }
  draft.start(source.function);
  output.size = 0;
  output.add_block();
  heat = function_heat;
  budget = inlining_budget;
  size_limit = UINT64_MAX;
  work_limit = work + 32 * (survey[function].inlined_size + budget) + 1000;

  Path* start = new_path();
  start->arguments.clear();
  for (Register reg = 0; reg < source.function.parameter_count; ++reg) start->arguments.push_back(value_of(reg));
  start->at = {};
  start->facts.forget_all();
  return PartialEvaluator(*this, function, nullptr, {}).run(start);
}

const Source& Specialiser::source_of(uint32_t function) {
  if (sources_[function] == nullptr) {
    Function& original = module.functions[function];
    promote_scratch(original, module);
    count_reads(original, reads_);
    join_moves(original, reads_);
    sources_[function] = &known_sources_.emplace_back(original, &memory_, &draft.memory);
  }
  return *sources_[function];
}

Path* Specialiser::new_path() {
  if (spare_paths_.empty()) return &paths_.emplace_back();
  Path* path = spare_paths_.back();
  spare_paths_.pop_back();
  path->next = nullptr;
  return path;
}

Path* Specialiser::copy(const Path& path) {
  Path* copied = new_path();
  copied->at = path.at;
  copied->facts = path.facts;
  copied->variables = path.variables;
  return copied;
}

}  // namespace ruse::ir
