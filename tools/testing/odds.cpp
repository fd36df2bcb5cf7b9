#include "tools/testing/odds.h"

#include <fmt/format.h>

#include <set>

#include "tools/simulation/values.h"

namespace ruse::tools {

void OddsBook::note(const Simulation& simulation, ruse_entity agent, const Choice& choice) {
  ++choices_;
  for (const Choice::Option& option : choice.options) {
    latest_[{agent, identity_of(simulation, option.row)}] = {choices_, option.chance};
  }
}

float OddsBook::chance_of(const Simulation& simulation, ruse_entity agent, vm::View<uint32_t> rows) {
  std::set<uint32_t> options;
  for (const uint32_t row : rows) options.insert(identity_of(simulation, row));
  Entry sum;
  for (const uint32_t option : options) {
    const auto found = latest_.find({agent, option});
    if (found == latest_.end() || found->second.choice < sum.choice) continue;
    if (found->second.choice > sum.choice) sum = {found->second.choice};
    sum.chance += found->second.chance;
  }
  return sum.chance;
}

uint32_t OddsBook::identity_of(const Simulation& simulation, uint32_t row) {
  const Tables& tables = simulation.tables();
  while (identities_.size() <= row) {
    const vm::OptionInfo& option = tables.options[static_cast<uint32_t>(identities_.size())];
    const vm::Position& place = tables.positions[option.position];
    const std::string name =
        fmt::format("{}:{}:{}:{}", text_of(tables, place.file), place.line, place.column, text_of(tables, option.text));
    identities_.push_back(known_.try_emplace(name, known_.size()).first->second);
  }
  return identities_[row];
}

}  // namespace ruse::tools
