#include "tools/why/key_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "tools/simulation/values.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

constexpr size_t most_writes_kept = 8;

size_t hash_of_value(const std::vector<uint8_t>& bytes) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

bool holds_gone_entity(const Simulation& simulation, ruse_type type, const uint8_t* value) {
  const Tables& tables = simulation.tables();
  if (const std::optional<ruse_entity> entity = entity_in(tables, type, value))
    return *entity != RUSE_NO_ENTITY && !ruse_entity_alive(simulation.world(), *entity);
  const vm::TypeInfo& info = tables.types[type];
  if (info.kind == vm::TypeKind::optional) return holds_gone_entity(simulation, info.element, value);
  if (info.kind == vm::TypeKind::structure) {
    return std::ranges::any_of(tables.fields[info.fields], [&](const vm::FieldInfo& field) {
      return holds_gone_entity(simulation, field.type, value + field.offset);
    });
  }
  if (info.kind != vm::TypeKind::list && info.kind != vm::TypeKind::map) return false;
  for (size_t item = 0; item < std::min(load_value<uint32_t>(value), info.capacity); ++item) {
    const auto has_one = [&](ruse_type part, uint32_t first) {
      return part != vm::no_index &&
             holds_gone_entity(simulation, part, value + first + item * tables.types[part].size);
    };
    if (has_one(info.key, info.key_offset) || has_one(info.element, info.element_offset)) return true;
  }
  return false;
}

// " in Battle". An activation, an interrupt's body and a block go by the behaviour that they are in.
std::string in_behaviour(const Frame* frame) {
  while (frame != nullptr && !vm::is_behaviour(frame->kind)) frame = frame->parent.get();
  if (frame == nullptr) return "";
  return (frame->kind == vm::NodeKind::extern_action ? " in the stand-in of " : " in ") + frame->label;
}

}  // namespace

void KeyLog::catch_up(Simulation& simulation, bool is_new_program, bool has_jumped) {
  simulation_ = &simulation;
  if (is_new_program) index_program();
  const uint64_t ticks = ruse_world_tick_count(simulation.world());
  // A rewind reloads on its way from an earlier snapshot, and says that it has jumped when it arrives.
  if (!has_jumped && ticks < ticks_) return;
  ticks_ = ticks;
  if (has_jumped && ticks == 0) {
    of_agents_.clear();
    of_teams_.clear();
    of_world_.clear();
    return;
  }
  compare_all(has_jumped ? Occasion::jump : Occasion::patch);
}

void KeyLog::index_program() {
  const Tables& tables = simulation_->tables();
  std::vector<bool> is_read(tables.strings.size());
  for (const vm::TraceInfo& trace : tables.traces) {
    if (trace.kind == vm::TraceKind::key_read) is_read[trace.text] = true;
  }
  const std::vector<Key> before = std::exchange(keys_, std::vector<Key>(ids_.size()));
  by_name_.clear();
  for (uint32_t row = 0; row < tables.keys.size(); ++row) {
    const vm::KeyInfo& key = tables.keys[row];
    if (!is_read[key.name] || key.kind == vm::KeyKind::timer) continue;
    const KeyId id = by_name_[key.name] = ids_.try_emplace(text_of(tables, key.name), ids_.size()).first->second;
    keys_.resize(ids_.size());
    const vm::TypeInfo& type = tables.types[key.type];
    keys_[id] = {row, fmt::format("{} {}", text_of(tables, type.name), type.size)};
  }
  // Bytes of another type say nothing, and nor do those of a key that has not been followed.
  const auto drop_stale = [&](Copies& copies) {
    std::erase_if(copies, [&](const auto& copy) { return keys_[copy.first].type != before[copy.first].type; });
  };
  for (auto& [agent, copies] : of_agents_) drop_stale(copies);
  for (auto& [team, copies] : of_teams_) drop_stale(copies);
  drop_stale(of_world_);

  starting_values_.clear();
  by_agent_type_.clear();
  for (const vm::AgentInfo& type : tables.agents) {
    std::vector<KeyId>& carried = by_agent_type_.emplace_back();
    for (const vm::CarriedKey& key : tables.carried_keys[type.keys]) {
      if (const auto id = by_name_.find(tables.keys[key.key].name); id != by_name_.end()) carried.push_back(id->second);
    }
  }
}

void KeyLog::after_tick() {
  ticks_ = ruse_world_tick_count(simulation_->world());
  compare_all(Occasion::play);
}

void KeyLog::compare_all(Occasion occasion) {
  if (by_name_.empty()) return;
  const std::vector<ruse_entity> agents = simulation_->agents();
  for (const ruse_entity agent : agents) {
    ruse_agent_info about;
    if (!ruse_agent_describe(simulation_->world(), agent, &about) || about.type >= by_agent_type_.size()) continue;
    for (const KeyId key : by_agent_type_[about.type]) {
      if (Copy* copy = read(agent, about, key)) compare(*copy, about.type, key, occasion);
    }
  }
  if (occasion == Occasion::play && of_agents_.size() <= agents.size()) return;
  std::erase_if(of_agents_, [&](const auto& entry) { return !ruse_entity_alive(simulation_->world(), entry.first); });
}

KeyLog::Copy* KeyLog::read(ruse_entity agent, const ruse_agent_info& about, KeyId key) {
  const vm::KeyInfo& info = simulation_->tables().keys[keys_[key].row];
  value_.resize(simulation_->tables().types[info.type].size);
  if (ruse_key_read(simulation_->world(), agent, keys_[key].row, value_.data(), value_.size()) != RUSE_OK)
    return nullptr;
  if (info.kind == vm::KeyKind::world) return &of_world_[key];
  const bool is_of_team = info.kind == vm::KeyKind::shared && about.team != RUSE_NO_TEAM;
  return is_of_team ? &of_teams_[about.team][key] : &of_agents_[agent][key];
}

KeyLog::Copy* KeyLog::read(ruse_entity agent, const vm::TraceInfo& trace, ruse_agent_info& about) {
  const auto key = by_name_.find(trace.text);
  if (key == by_name_.end() || !ruse_agent_describe(simulation_->world(), agent, &about)) return nullptr;
  return read(agent, about, key->second);
}

void KeyLog::compare(Copy& copy, ruse_agent_type type, KeyId key, Occasion occasion) {
  using Kind = KeyWrite::Kind;
  const bool has_ticked = ruse_world_tick_count(simulation_->world()) != 0;
  if (occasion == Occasion::jump) {
    const ruse_time now = ruse_world_now(simulation_->world());
    std::erase_if(copy.writes, [&](const KeyWrite& write) { return write.time > now; });
    // If the value is not the one that was written, this is no rollback but a save from elsewhere.
    if (!copy.writes.empty() && copy.writes.back().value_hash == hash_of_value(value_)) {
      copy.value = value_;
      return;
    }
    copy.writes.clear();
  }
  const bool is_new = copy.writes.empty();
  if (!is_new && copy.value == value_) return;
  // A patch gives a key its new starting value, unless someone has written it.
  if ((is_new || occasion == Occasion::patch) && is_starting_value(type, key)) return add(copy, {Kind::start});
  if (is_new) return add(copy, {occasion != Occasion::play && has_ticked ? Kind::unknown : Kind::game});

  const Tables& tables = simulation_->tables();
  const ruse_type key_type = tables.keys[keys_[key].row].type;
  const bool names_another = entity_in(tables, key_type, value_.data()).value_or(RUSE_NO_ENTITY) != RUSE_NO_ENTITY;
  const bool is_loss = !names_another && holds_gone_entity(*simulation_, key_type, copy.value.data());
  add(copy, {is_loss ? Kind::entity_gone : Kind::game});
}

void KeyLog::add(Copy& copy, KeyWrite write) {
  write.time = ruse_world_now(simulation_->world());
  write.value_hash = hash_of_value(value_);
  copy.value = value_;
  // A rollback goes to the end of a tick, so only the last write of each matters.
  if (!copy.writes.empty() && copy.writes.back().time == write.time) copy.writes.pop_back();
  if (copy.writes.size() == most_writes_kept) copy.writes.erase(copy.writes.begin());
  copy.writes.push_back(std::move(write));
}

// A shared key starts as the first member of its team says, which may be of another type.
bool KeyLog::is_starting_value(ruse_agent_type type, KeyId key) {
  const auto starts_so = [&](ruse_agent_type each) {
    const std::map<KeyId, Bytes>& values = starting_values(each);
    return values.contains(key) && values.at(key) == value_;
  };
  if (starts_so(type)) return true;
  const Tables& tables = simulation_->tables();
  if (tables.keys[keys_[key].row].kind != vm::KeyKind::shared) return false;
  for (ruse_agent_type other = 0; other < tables.agents.size(); ++other) {
    if (tables.agents[other].starts_shared_keys != 0 && starts_so(other)) return true;
  }
  return false;
}

// The game may write a key before the agent's first tick. To tell, this spawns one in a world of its own.
const std::map<KeyLog::KeyId, KeyLog::Bytes>& KeyLog::starting_values(ruse_agent_type type) {
  const auto [entry, is_new] = starting_values_.try_emplace(type);
  if (!is_new) return entry->second;
  ruse_world_def def = ruse_world_def_default();
  def.unbound = RUSE_UNBOUND_FAULTS;
  ruse_world* world = nullptr;
  if (ruse_world_create(simulation_->program(), &def, &world, nullptr) != RUSE_OK) return entry->second;
  const std::unique_ptr<ruse_world, decltype(&ruse_world_destroy)> owner(world, ruse_world_destroy);
  ruse_entity agent = RUSE_NO_ENTITY;
  if (ruse_agent_spawn(world, type, 0, &agent) != RUSE_OK) return entry->second;
  const Tables& tables = simulation_->tables();
  for (const KeyId key : by_agent_type_[type]) {
    Bytes value(tables.types[tables.keys[keys_[key].row].type].size);
    if (ruse_key_read(world, agent, keys_[key].row, value.data(), value.size()) == RUSE_OK)
      entry->second[key] = std::move(value);
  }
  return entry->second;
}

const KeyWrite* KeyLog::latest(ruse_entity agent, const vm::TraceInfo& read) {
  ruse_agent_info about;
  Copy* copy = this->read(agent, read, about);
  if (copy == nullptr) return nullptr;
  compare(*copy, about.type, by_name_.at(read.text), Occasion::play);
  return &copy->writes.back();
}

void KeyLog::note_write(ruse_entity agent, const vm::TraceInfo& write, SharedFrame frame, Place place) {
  ruse_agent_info about;
  if (Copy* copy = read(agent, write, about))
    add(*copy, {KeyWrite::Kind::script, 0, simulation_->name_of(agent), std::move(frame), place});
}

void KeyLog::note_spawn(const ruse_script_spawn& spawn, Place place) {
  const Tables& tables = simulation_->tables();
  ruse_agent_info about;
  if (!ruse_agent_describe(simulation_->world(), spawn.agent, &about)) return;
  const auto row = std::ranges::find_if(tables.spawns, [&](const vm::SpawnInfo& each) {
    const vm::Position& at = tables.positions[each.position];
    return at.line == spawn.position.line && at.column == spawn.position.column &&
           std::string_view(text_of(tables, at.file)) == spawn.position.file;
  });
  if (row == tables.spawns.end()) return;
  for (const uint32_t given : tables.indices[vm::Range{row->first_key, row->key_count}]) {
    const auto key = by_name_.find(tables.keys[given].name);
    if (Copy* copy = key != by_name_.end() ? read(spawn.agent, about, key->second) : nullptr)
      add(*copy, {KeyWrite::Kind::spawn, 0, simulation_->name_of(spawn.spawner), nullptr, place});
  }
}

std::optional<Reason> KeyLog::describe(const vm::TraceInfo& read, const KeyWrite& write) const {
  using Kind = KeyWrite::Kind;
  const Tables& tables = simulation_->tables();
  const vm::KeyInfo& key = tables.keys[keys_[by_name_.at(read.text)].row];
  if (write.kind == Kind::game && vm::is_sensed(key.kind) && write.time == ruse_world_now(simulation_->world()))
    return std::nullopt;
  const auto saying = [&](const std::string& what) {
    return Reason{.text = fmt::format("`{}` {}", shown_name(tables, key), what),
                  .detail = write.kind == Kind::start ? "" : "at " + format_time(write.time),
                  .place = write.place};
  };
  switch (write.kind) {
    case Kind::start: return saying("has its starting value");
    case Kind::unknown: return saying("has not changed since a load or a patch");
    case Kind::game: return saying("was changed by the game");
    case Kind::entity_gone: return saying("lost an entity that was destroyed");
    case Kind::script: return saying("was written by " + write.agent + in_behaviour(write.frame.get()));
    case Kind::spawn: return saying("was given by " + write.agent + ", which spawned the agent");
  }
  return std::nullopt;
}

}  // namespace ruse::tools
