#include "tools/why/evidence.h"

#include <algorithm>
#include <map>
#include <set>

#include "tools/common/files.h"
#include "tools/common/names.h"
#include "tools/common/text.h"
#include "tools/simulation/compound_text.h"
#include "tools/timeline/labels.h"
#include "vm/core/random.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

constexpr ruse_time as_good_as_never = RUSE_NEVER / 2;

}  // namespace

void Evidence::attach(Simulation& simulation) {
  simulation_ = &simulation;
  places_.clear();
  locate_namesakes();
  begin_visit(RUSE_NO_ENTITY);
}

// Whoever shows places must know of two files with one name before it shows the first.
void Evidence::locate_namesakes() const {
  std::set<uint32_t> files;
  for (const vm::Position& position : tables().positions) {
    if (position.line != 0) files.insert(position.file);
  }
  std::multimap<std::string, const char*> by_name;
  for (const uint32_t file : files) by_name.emplace(file_name_of(text_of(tables(), file)), text_of(tables(), file));
  for (const auto& [name, path] : by_name) {
    if (by_name.count(name) > 1) locator_(path, {1, 1});
  }
}

void Evidence::begin_visit(ruse_entity agent) {
  agent_ = agent;
  heard_.clear();
  bytes_.clear();
  open_calls_.clear();
  in_calls_.clear();
  writes_.clear();
}

void Evidence::add(const Observer::Trace& trace, uint64_t frame) {
  float fraction = 0;
  if (trace.info.kind == vm::TraceKind::drawing) {
    uint64_t state = load_value<vm::AgentHeader>(vm::bytes_of(simulation_->world(), agent_)).random;
    fraction = vm::random_fraction(vm::next_random(state));
  }
  heard_.push_back({&trace.info, trace.argument, frame, bytes_.size(), fraction});
  if (trace.info.kind == vm::TraceKind::started) return;
  bytes_.insert(bytes_.end(), trace.values, trace.values + tables().types[trace.info.values_type].size);
}

Place Evidence::locate(uint32_t position) const {
  const vm::Position& at = tables().positions[position];
  if (at.line == 0) return {};
  if (places_.size() <= position) places_.resize(tables().positions.size());
  if (places_[position].line == 0) places_[position] = locator_(text_of(tables(), at.file), {at.line, at.column});
  return places_[position];
}

Place Evidence::locate(const ruse_position& position) const {
  return position.line == 0 ? Place{} : locator_(position.file, {position.line, position.column});
}

std::string Evidence::show(ruse_type type, const uint8_t* value) const {
  const auto show_part = [this](ruse_type part, const uint8_t* bytes) { return show(part, bytes); };
  if (std::optional<std::string> whole = format_compound(tables(), type, value, show_part)) return *whole;
  const vm::TypeInfo& info = tables().types[type];
  if (const ruse_entity entity = entity_in(tables(), type, value).value_or(RUSE_NO_ENTITY); entity != RUSE_NO_ENTITY)
    return simulation_->name_of(entity);
  if (info.kind == vm::TypeKind::time && load_value<ruse_time>(value) > as_good_as_never) return "never";
  if (info.kind == vm::TypeKind::time && load_value<ruse_time>(value) >= RUSE_MILLISECOND)
    return format_time(load_value<ruse_time>(value));
  return format_literal(simulation_->world(), type, value);
}

std::string Evidence::show_fields(ruse_type structure, const uint8_t* values) const {
  std::vector<std::string> shown;
  for (const vm::FieldInfo& field : tables().fields[tables().types[structure].fields])
    shown.push_back(show(field.type, values + field.offset));
  return shown.empty() ? "" : "(" + joined(shown, ", ") + ")";
}

std::vector<Reason> Evidence::tests(size_t first, uint64_t frame) const {
  constexpr size_t most = 24;  // a loop may have tested a million
  std::vector<Reason> notes;
  for (size_t at = size(); at > first && notes.size() < most; --at) {
    if (kind(at - 1) == vm::TraceKind::tested && heard_[at - 1].frame == frame) notes.push_back(test(at - 1));
  }
  std::reverse(notes.begin(), notes.end());
  return notes;
}

std::string Evidence::offer(size_t index) const {
  return label_of_offer(*simulation_, *heard_[index].info, values(index));
}

std::string Evidence::last_start(std::string_view step) const {
  const NameMatch match(step.substr(0, step.find_first_of("( ")));
  ruse_world* world = simulation_->world();
  std::vector<ruse_time> starts;
  for (ruse_key key = 0; key < tables().keys.size(); ++key) {
    const vm::KeyInfo& info = tables().keys[key];
    if (info.kind != vm::KeyKind::timer || !match.fits(text_of(tables(), info.name))) continue;
    if (ruse_time start = 0; ruse_key_read(world, agent_, key, &start, sizeof start) == RUSE_OK)
      starts.push_back(start);
  }
  // The step's text does not tell namesakes apart. A timer is on the agent's own clock.
  if (starts.size() != 1 || starts[0] == vm::never_started) return "";
  return "started " + format_time(ruse_agent_now(world, agent_) - starts[0]) + " ago";
}

}  // namespace ruse::tools
