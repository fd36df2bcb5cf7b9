#include "tools/timeline/wording.h"

#include <fmt/format.h>

#include "tools/common/text.h"
#include "tools/simulation/values.h"

namespace ruse::tools {
namespace {

std::string name_of(const Simulation& simulation, const Choice::Option& option) {
  return text_of(simulation.tables(), simulation.tables().options[option.row].text);
}

// In whole percent, unless that would make it look impossible or certain.
std::string rough_percent(float chance) {
  return chance < 0.01F || chance > 0.99F ? percent(chance) : fmt::format("{:.0f}%", chance * 100);
}

std::string measure_of(const Choice& choice, const Choice::Option& option) {
  return choice.takes_best ? fmt::format("weight {}", option.weight) : rough_percent(option.chance);
}

}  // namespace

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
