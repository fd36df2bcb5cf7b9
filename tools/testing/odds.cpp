#include "tools/testing/odds.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "tools/simulation/values.h"

namespace ruse::tools {
namespace {

bool start_with(const OddsBook::Arguments& offered, const OddsBook::Arguments& wanted) {
  for (size_t index = 0; index < std::min(offered.size(), wanted.size()); ++index) {
    if (offered[index] && offered[index] != wanted[index]) return false;
  }
  return true;
}

}  // namespace

std::string OddsBook::text_of_argument(const Simulation& simulation, ruse_type type, const uint8_t* value) {
  // Two entities that have had one index are shown alike.
  const std::optional<ruse_entity> entity = entity_in(simulation.tables(), type, value);
  return entity ? std::to_string(*entity) : format_literal(simulation.world(), type, value);
}

void OddsBook::hear(const Simulation& simulation, const Observer::Trace& trace) {
  if (trace.info.kind == vm::TraceKind::offered) note_offer(simulation, trace);
  if (const std::optional<Choice> choice = choice_of(trace)) note(simulation, trace.agent, *choice);
}

void OddsBook::note_offer(const Simulation& simulation, const Observer::Trace& trace) {
  const Tables& tables = simulation.tables();
  const vm::View<vm::FieldInfo> values = tables.fields[tables.types[trace.info.values_type].fields];
  const vm::FieldInfo* value = values.begin();
  Arguments arguments;
  for (const uint32_t written : tables.indices[trace.info.list]) {
    std::optional<std::string>& argument = arguments.emplace_back();
    if (value == values.end() || !std::string_view(text_of(tables, written)).ends_with('?')) continue;
    argument = text_of_argument(simulation, value->type, trace.values + value->offset);
    ++value;
  }
  offers_[{trace.agent, trace.info.subject + static_cast<uint32_t>(trace.argument)}] = std::move(arguments);
}

void OddsBook::note(const Simulation& simulation, ruse_entity agent, const Choice& choice) {
  ++choices_;
  for (const Choice::Option& option : choice.options) {
    Entry& entry = latest_[{agent, identity_of(simulation, option.row)}];
    if (entry.choice != choices_) entry = {choices_};
    auto offer = offers_.extract({agent, option.row});
    entry.offers.push_back({option.chance, offer ? std::move(offer.mapped()) : Arguments{}});
  }
}

float OddsBook::chance_of(const Simulation& simulation, ruse_entity agent, vm::View<uint32_t> rows,
                          const Arguments& wanted) {
  std::set<uint32_t> options;
  for (const uint32_t row : rows) options.insert(identity_of(simulation, row));
  uint64_t latest = 0;
  float sum = 0;
  for (const uint32_t option : options) {
    const auto found = latest_.find({agent, option});
    if (found == latest_.end() || found->second.choice < latest) continue;
    if (std::exchange(latest, found->second.choice) < found->second.choice) sum = 0;
    for (const Offer& offer : found->second.offers) sum += start_with(offer.arguments, wanted) ? offer.chance : 0;
  }
  return sum;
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
