#include "tools/odds/dice.h"

#include <algorithm>
#include <cstddef>

#include "vm/core/random.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

constexpr int64_t most_results = 1000;

// With the top five bits clear there is no rotation, and what is left of the output function is an xorshift.
constexpr uint64_t state_that_gives(uint32_t output) {
  const uint64_t mixed = uint64_t{output} << 27;
  return mixed ^ (mixed >> 18) ^ (mixed >> 36) ^ (mixed >> 54);
}

static_assert([] {
  uint64_t state = state_that_gives(0xDEADBEEF);
  return vm::next_random(state) == 0xDEADBEEF;
}());

uint32_t output_at(double fraction) { return static_cast<uint32_t>(std::min(fraction * 0x1p32, 0x1p32 - 1)); }

}  // namespace

void set_random_state(Simulation& simulation, ruse_entity agent, uint64_t state) {
  std::memcpy(vm::bytes_of(simulation.world(), agent) + offsetof(vm::AgentHeader, random), &state, sizeof state);
}

std::vector<LoadedDice::Result> LoadedDice::results_of(const Tables& tables, const Observer::Trace& trace) {
  std::vector<double> weights;
  switch (static_cast<vm::DrawKind>(trace.argument)) {
    case vm::DrawKind::by_weight:
      for (const vm::FieldInfo& field : tables.fields[tables.types[trace.info.values_type].fields])
        weights.push_back(load_value<float>(trace.values + field.offset));
      break;
    case vm::DrawKind::chance: {
      const auto given = load_value<float>(trace.values);
      const double chance = given > 0 ? std::min(given, 1.0F) : 0;
      weights = {chance, 1 - chance};
      break;
    }
    case vm::DrawKind::integer: {
      const int64_t span =
          int64_t{load_value<int32_t>(trace.values + sizeof(int32_t))} - load_value<int32_t>(trace.values);
      if (span < most_results) weights.assign(std::max<int64_t>(span, 0) + 1, 1);
      break;
    }
    case vm::DrawKind::other: break;
  }
  double total = 0;
  for (const double weight : weights) total += weight;
  std::vector<Result> results;
  double below = 0;
  for (const double weight : weights) {
    if (weight > 0) results.push_back({weight / total, output_at((below + weight / 2) / total)});
    below += weight;
  }
  return results;
}

bool LoadedDice::steer(Simulation& simulation, const Observer::Trace& trace) {
  if (passed_ == forks_.size()) {
    std::vector<Result> results = results_of(simulation.tables(), trace);
    if (results.empty()) return false;
    forks_.push_back({std::move(results)});
  }
  const Fork& fork = forks_[passed_++];
  set_random_state(simulation, trace.agent, state_that_gives(fork.results[fork.taken].output));
  return true;
}

double LoadedDice::chance() const {
  double chance = 1;
  for (const Fork& fork : forks_) chance *= fork.results[fork.taken].chance;
  return chance;
}

bool LoadedDice::advance() {
  passed_ = 0;
  while (!forks_.empty() && ++forks_.back().taken == forks_.back().results.size()) forks_.pop_back();
  return !forks_.empty();
}

}  // namespace ruse::tools
