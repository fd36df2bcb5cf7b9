#include "tools/timeline/wording.h"

#include <fmt/core.h>

#include "tools/session/values.h"
#include "tools/terminal/text.h"

namespace ruse::tools {
namespace {

std::string name_of(const Simulation& simulation, const Choice::Option& option) {
  return text_of(simulation.tables(), simulation.tables().options[option.row].text);
}

std::string measure_of(const Choice& choice, const Choice::Option& option) {
  return choice.takes_best ? fmt::format("weight {}", option.weight) : format_chance(option.chance);
}

}  // namespace

std::string format_chance(float chance) {
  const float percent = chance * 100;
  const bool would_mislead = (percent > 0 && percent < 1) || (percent > 99 && percent < 100);
  return would_mislead ? fmt::format("{:.1f}%", percent) : fmt::format("{:.0f}%", percent);
}

std::string describe_taken(const Simulation& simulation, const Observer::Trace& trace, const Choice& choice) {
  if (choice.taken) {
    const Choice::Option& option = choice.options[*choice.taken];
    return fmt::format("chose {} at {}", name_of(simulation, option), measure_of(choice, option));
  }
  const std::string_view otherwise = text_of(simulation.tables(), trace.info.text);
  return otherwise.empty() ? "had nothing to choose" : fmt::format("had nothing to choose, so {}", otherwise);
}

std::string describe_others(const Simulation& simulation, const Choice& choice) {
  std::vector<std::string> others;
  for (size_t i = 0; i < choice.options.size(); ++i) {
    const Choice::Option& option = choice.options[i];
    if (i == choice.taken || option.weight == 0) continue;
    others.push_back(fmt::format("{} {}", name_of(simulation, option), measure_of(choice, option)));
  }
  return others.empty() ? "" : "over " + joined(others, ", ");
}

}  // namespace ruse::tools
