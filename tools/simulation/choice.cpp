#include "tools/simulation/choice.h"

#include "tools/simulation/values.h"

namespace ruse::tools {

std::optional<Choice> choice_of(const Observer::Trace& trace) {
  const vm::TraceInfo& info = trace.info;
  if (!is_choice(info.kind)) return std::nullopt;

  Choice choice{.takes_best = info.kind == vm::TraceKind::chose_best};
  if (trace.argument >= 0 && trace.argument < info.list.count) choice.taken = trace.argument;
  double total = 0;
  for (uint32_t i = 0; i < info.list.count; ++i) {
    const auto weight = load_value<float>(trace.values + i * sizeof(float));
    choice.options.push_back({.row = info.list.first + i, .weight = weight > 0 ? weight : 0});
    total += choice.options.back().weight;
  }
  if (!choice.taken) return choice;
  if (choice.takes_best) {
    choice.options[*choice.taken].chance = 1;
  } else {
    for (Choice::Option& option : choice.options) option.chance = static_cast<float>(option.weight / total);
  }
  return choice;
}

}  // namespace ruse::tools
