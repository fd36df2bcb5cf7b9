#include "compiler/lower/behaviours/berths.h"

#include <algorithm>

namespace ruse::lower {
namespace {

// A bit for each of the first steps. Leaving the others out keeps the search linear.
using StepSet = uint64_t;
constexpr size_t most_steps_in_set = 64;

constexpr StepSet only(size_t step) { return StepSet{1} << step; }

// By block: the steps that may have been planned when it is entered.
std::vector<StepSet> find_planned(const ir::Function& planning, const std::vector<PlannedStep>& steps, size_t count) {
  std::vector<StepSet> planned(planning.blocks.size());
  std::vector<ir::BlockId> changed;
  for (size_t step = 0; step < count; ++step) {
    for (const ir::BlockId line : steps[step].lines) planned[changed.emplace_back(line)] |= only(step);
  }
  std::ranges::sort(changed, std::greater());
  while (!changed.empty()) {
    const ir::BlockId block = changed.back();
    changed.pop_back();
    for (const ir::BlockId target : planning.blocks[block].end.targets) {
      if ((planned[block] & ~planned[target]) != 0) changed.push_back(target);
      planned[target] |= planned[block];
    }
  }
  return planned;
}

// By step: those that one plan can hold with it.
std::vector<StepSet> find_companions(const ir::Function& planning, const std::vector<PlannedStep>& steps,
                                     size_t count) {
  const std::vector<StepSet> planned = find_planned(planning, steps, count);
  std::vector<StepSet> companions(count);
  for (size_t step = 0; step < count; ++step) {
    for (const ir::BlockId line : steps[step].lines) companions[step] |= planned[line];
    for (size_t other = 0; other < count; ++other) {
      if ((companions[step] & only(other)) != 0) companions[other] |= only(step);
    }
  }
  return companions;
}

}  // namespace

std::vector<uint32_t> assign_berths(const ir::Function& planning, const std::vector<PlannedStep>& steps) {
  const size_t count = std::min(steps.size(), most_steps_in_set);
  const std::vector<StepSet> companions = find_companions(planning, steps, count);
  std::vector<uint32_t> numbers(steps.size() + 1);
  std::vector<StepSet> berths;
  const auto first_without = [&](StepSet unwanted) {
    return static_cast<uint32_t>(std::ranges::find_if(berths, [&](StepSet held) { return (held & unwanted) == 0; }) -
                                 berths.begin());
  };
  StepSet instant = 0;
  for (size_t step = 0; step < count; ++step) {
    const uint32_t berth = first_without(companions[step]);
    if (berth == berths.size()) berths.push_back(0);
    berths[berth] |= only(step);
    numbers[step] = berth + 1;
    if (!steps[step].can_wait) instant |= only(step);
  }
  // The idle step gives way to any step that can wait, and to no other.
  numbers.back() = first_without(instant) + 1;
  return numbers;
}

}  // namespace ruse::lower
