#include "tools/view/pools.h"

#include <fmt/core.h>

#include <cmath>

#include "tools/common/escape.h"

namespace ruse::tools {
namespace {

// A sum of weights can overflow, and JSON has no infinity.
double finite(double value) { return std::isfinite(value) ? value : 0; }

}  // namespace

uint32_t Pool::add(std::string json) {
  const auto [entry, is_new] = numbers_.try_emplace(std::move(json), numbers_.size());
  if (is_new) append_item(list_, entry->first);
  return entry->second;
}

uint32_t Pools::string(std::string_view text) { return strings.add(json_string(text)); }

std::string Pools::reason_list(const std::vector<Reason>& list) {
  std::string numbers;
  for (const Reason& reason : list) {
    const uint32_t text = string(reason.text);
    append_item(numbers,
                std::to_string(reasons.add(fmt::format("[{},{},{},{},{}]", static_cast<int>(reason.mark), text,
                                                       string(reason.detail), place(reason.place), reason.depth))));
  }
  return numbers;
}

int64_t Pools::decision(const SharedDecision& decision) {
  if (!decision) return -1;
  std::string offered;
  for (const Decision::Option& option : decision->options) {
    const uint32_t text = string(option.text);
    append_item(offered, std::to_string(options.add(fmt::format("[{},{},{:.4g},{:d},[{}]]", text, option.weight,
                                                                finite(option.chance), option.is_taken,
                                                                reason_list(option.reasons)))));
  }
  const uint32_t title = string(decision->title);
  return decisions.add(fmt::format("[{},{},{},[{}],[{}],{:.5g}]", static_cast<int>(decision->kind), title,
                                   place(decision->place), reason_list(decision->notes), offered,
                                   finite(decision->roll.value_or(-1))));
}

uint32_t Pools::shape(const Frame& frame) {
  const uint32_t label = string(frame.label);
  return shapes.add(fmt::format("[{},{},{},{},{},{:d}]", static_cast<int>(frame.kind), label, string(frame.call),
                                place(frame.declared), place(frame.step), frame.has_library_step));
}

}  // namespace ruse::tools
