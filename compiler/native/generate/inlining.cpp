#include "compiler/native/generate/inlining.h"

#include <queue>
#include <tuple>

namespace ruse::native {
namespace {

// In instructions of the IR.
constexpr uint32_t visits_budget = 1500;
constexpr uint32_t shared_budget = 400;
constexpr uint32_t size_of_a_call = 6;

constexpr uint32_t max_inlining_depth = 24;

struct Candidate {
  float worth;
  size_t order;  // breaks ties, so that output does not depend on the library's heap
  float frequency;
  uint32_t depth;
  const ir::Instruction* call;
  InliningPlan* caller;

  bool operator<(const Candidate& other) const { return std::tie(worth, other.order) < std::tie(other.worth, order); }
};

// Takes the calls that run most often for their size first.
template <class Allows>
InliningPlan plan_within(const Survey& survey, uint32_t function, uint32_t budget, Allows allows) {
  std::priority_queue<Candidate> candidates;
  size_t count = 0;
  const auto offer_calls = [&](InliningPlan& caller, float frequency, uint32_t depth) {
    for (const CallSite& site : survey[caller.function].calls) {
      const uint32_t callee = site.call->index;
      if (callee == caller.function || !survey.is_plain_call(*site.call) || !allows(caller.function, callee)) continue;
      const float runs = frequency * site.frequency;
      candidates.push({runs / static_cast<float>(survey[callee].size), count++, runs, depth, site.call, &caller});
    }
  };

  InliningPlan root{function};
  uint32_t size = survey[function].size;
  offer_calls(root, 1, 1);
  while (!candidates.empty()) {
    const Candidate best = candidates.top();
    candidates.pop();
    if (size + survey[best.call->index].size > budget) continue;
    size += survey[best.call->index].size;
    auto& callee = best.caller->inlined[best.call] = std::make_unique<InliningPlan>(InliningPlan{best.call->index});
    if (best.depth < max_inlining_depth) offer_calls(*callee, best.frequency, best.depth + 1);
  }
  return root;
}

bool is_tiny(const FunctionFacts& facts) { return facts.size <= size_of_a_call; }

}  // namespace

InliningPlan plan_visits(const ir::Module& module, const Survey& survey, uint32_t function) {
  return plan_within(survey, function, visits_budget, [&](uint32_t, uint32_t callee) {
    return !module.functions[callee].cold || is_tiny(survey[callee]);
  });
}

InliningPlan plan_shared(const ir::Module& module, const Survey& survey, uint32_t function) {
  return plan_within(survey, function, shared_budget, [&](uint32_t caller, uint32_t callee) {
    // The visits loop needs the cold functions that its tick path calls to stand alone.
    const bool moves = survey[callee].uses == 1 && (module.functions[caller].cold || !module.functions[callee].cold);
    return moves || is_tiny(survey[callee]);
  });
}

}  // namespace ruse::native
