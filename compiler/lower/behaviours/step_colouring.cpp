#include "compiler/lower/behaviours/step_colouring.h"

#include <algorithm>
#include <cassert>

namespace ruse::lower {
namespace {

// A bit for each of the first 64 steps. The others get no colour, which keeps the analysis linear in time.
using StepSet = uint64_t;
constexpr size_t most_steps_in_set = 64;

constexpr StepSet only(size_t step) {
  assert(step < most_steps_in_set);
  return StepSet{1} << step;
}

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

// The interference graph. By step: the steps that one plan can hold together with it.
std::vector<StepSet> find_interference(const ir::Function& planning, const std::vector<PlannedStep>& steps,
                                       size_t count) {
  const std::vector<StepSet> planned = find_planned(planning, steps, count);
  std::vector<StepSet> interference(count);
  for (size_t step = 0; step < count; ++step) {
    for (const ir::BlockId line : steps[step].lines) interference[step] |= planned[line];
    for (size_t other = 0; other < count; ++other) {
      if ((interference[step] & only(other)) != 0) interference[other] |= only(step);
    }
  }
  return interference;
}

}  // namespace

std::vector<uint32_t> colour_steps(const ir::Function& planning, const std::vector<PlannedStep>& steps) {
  const size_t count = std::min(steps.size(), most_steps_in_set);
  const std::vector<StepSet> interference = find_interference(planning, steps, count);
  std::vector<uint32_t> numbers(steps.size() + 1);
  std::vector<StepSet> colours;
  const auto first_without = [&](StepSet unwanted) {
    return static_cast<uint32_t>(std::ranges::find_if(colours, [&](StepSet used) { return (used & unwanted) == 0; }) -
                                 colours.begin());
  };
  StepSet instant = 0;
  for (size_t step = 0; step < count; ++step) {
    const uint32_t colour = first_without(interference[step]);
    if (colour == colours.size()) colours.push_back(0);
    colours[colour] |= only(step);
    numbers[step] = colour + 1;
    if (!steps[step].can_wait) instant |= only(step);
  }
  // The idle step is aborted for any step that can wait, so it interferes only with those that cannot.
  numbers.back() = first_without(instant) + 1;
  return numbers;
}

}  // namespace ruse::lower
