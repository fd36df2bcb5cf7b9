#include "tools/timeline/wording.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/common/text.h"
#include "tools/simulation/values.h"
#include "tools/timeline/labels.h"

namespace ruse::tools {
namespace {

// In whole percent, unless that would make it look impossible or certain.
std::string rough_percent(float chance) {
  return chance < 0.01F || chance > 0.99F ? percent(chance) : fmt::format("{:.0f}%", chance * 100);
}

std::string measure_of(const Choice& choice, const Choice::Option& option) {
  return choice.takes_best ? fmt::format("weight {}", option.weight) : rough_percent(option.chance);
}

}  // namespace

std::vector<std::string> option_names(const Simulation& simulation, const Choice& choice,
                                      std::map<uint32_t, std::string>& offers) {
  const Tables& tables = simulation.tables();
  Namesakes namesakes;
  std::vector<std::string> names;
  for (const Choice::Option& option : choice.options) {
    const auto offer = offers.extract(option.row);
    names.push_back(offer ? namesakes.numbered(offer.mapped()) : text_of(tables, tables.options[option.row].text));
  }
  return names;
}

std::string describe_taken(const Simulation& simulation, const Observer::Trace& trace, const Choice& choice,
                           const std::vector<std::string>& names) {
  if (choice.taken) {
    const Choice::Option& option = choice.options[*choice.taken];
    return fmt::format("chose {} at {}", names[*choice.taken], measure_of(choice, option));
  }
  const std::string_view otherwise = text_of(simulation.tables(), trace.info.text);
  return otherwise.empty() ? "had nothing to choose" : fmt::format("had nothing to choose, so {}", otherwise);
}

std::string describe_others(const Choice& choice, const std::vector<std::string>& names) {
  constexpr size_t most_shown = 8;
  std::vector<size_t> others;
  for (size_t i = 0; i < choice.options.size(); ++i) {
    if (i != choice.taken && choice.options[i].weight != 0) others.push_back(i);
  }
  // A loop may offer hundreds, of which the heaviest matter most.
  const size_t left_out = others.size() > most_shown + 1 ? others.size() - most_shown : 0;
  if (left_out > 0) std::ranges::sort(others, {}, [&](size_t i) { return std::pair(-choice.options[i].weight, i); });
  others.resize(others.size() - left_out);
  std::vector<std::string> shown;
  for (const size_t i : others) shown.push_back(fmt::format("{} {}", names[i], measure_of(choice, choice.options[i])));
  if (shown.empty()) return "";
  return "over " + joined(shown, ", ") + (left_out > 0 ? fmt::format(" and {} more", left_out) : "");
}

std::string describe_spawn(const Simulation& simulation, ruse_entity agent) {
  return "spawns " + simulation.name_of(agent);
}

std::string describe_destruction(const Simulation& simulation, ruse_entity entity, ruse_entity destroyer) {
  return entity == destroyer ? "leaves" : "destroys " + simulation.name_of(entity);
}

}  // namespace ruse::tools
