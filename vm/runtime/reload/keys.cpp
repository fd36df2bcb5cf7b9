#include "vm/runtime/reload/keys.h"

#include "vm/runtime/reload/report.h"
#include "vm/runtime/state/scrub.h"
#include "vm/runtime/world/dormant.h"

namespace ruse::vm {
namespace {

// A world sense does not count, since no agent has a value of its own for one.
bool carries(const Program& program, uint32_t type, uint32_t key) {
  return key != no_index && program.carries(type, key) && program.tables().keys[key].kind != KeyKind::world;
}

// Of a key that the agent type carries.
const uint8_t* start_of(const Program& program, uint32_t type, uint32_t key) {
  const KeyInfo& info = program.tables().keys[key];
  return info.kind == KeyKind::shared ? program.new_team(type) + info.team_offset
                                      : program.new_agent(type) + program.key_offsets(type)[key];
}

const uint8_t* declared_start(const Program& program, uint32_t shared_key) {
  return program.new_team() + program.tables().keys[shared_key].team_offset;
}

bool is_same_value(const Program& program, uint32_t key, const uint8_t* one, const uint8_t* other) {
  return program.key_size(key) == 0 || std::memcmp(one, other, program.key_size(key)) == 0;
}

}  // namespace

bool KeyMigration::prepare(uint32_t agents) {
  if (!shared_keys_.reserve(new_.keys.size()) || !is_assigned_.fill(new_.keys.size()) ||
      !kept_by_.fill(new_.keys.size()))
    return false;
  for (uint32_t key = 0; key < new_.keys.size(); ++key) {
    const uint32_t old_key = matching_.old_key(key);
    if (new_.keys[key].kind == KeyKind::shared && old_key != no_index && old_.keys[old_key].kind == KeyKind::shared)
      shared_keys_.add(key);
    is_assigned_[key] = tunes_ ? 0 : 1;
  }
  for (const AgentInfo& type : new_.agents) {
    for (uint32_t row = type.keys.first; tunes_ && row < type.keys.first + type.keys.count; ++row)
      is_assigned_[new_.carried_keys[row].key] |= new_.key_uses[row] & KeyUse::assigned;
  }
  return agents == 0 || reserve_dormant();
}

bool KeyMigration::goes_dormant(uint32_t old_key, uint32_t new_type) const {
  const uint32_t key = matching_.new_key(old_key);
  return key != no_index && !carries(to_.program, new_type, key) && new_.keys[key].kind < KeyKind::timer &&
         !matching_.as_version_1;
}

bool KeyMigration::reserve_dormant() {
  DormantKeys& dormant = to_.state.dormant;
  uint64_t size = 0;
  for (const Population& population : from_.state.populations) {
    const uint32_t type = matching_.new_type(population.type);
    if (type == no_index || population.counts.live == 0) continue;
    bool has_any = false;
    const auto count = [&](uint32_t old_key, uint32_t agents) {
      if (!goes_dormant(old_key, type)) return;
      has_any = true;
      size += agents * dormant.room_for(matching_.new_key(old_key));
    };
    for (const CarriedKey& carried : old_.carried_keys[population.info.keys])
      count(carried.key, population.counts.live);
    for (uint32_t slot = 0; slot < population.size(); ++slot)
      from_.state.dormant.for_each(population.type, slot,
                                   [&](const DormantKeys::Entry& entry) { count(entry.key, 1); });
    // An agent that arrives alone takes the next slot at the latest.
    const uint32_t slots = std::max(population.size(), to_.state.populations[type].size() + 1);
    if (has_any && !dormant.reserve(type, slots, size)) return false;
  }
  return true;
}

void KeyMigration::copy_team(uint32_t from, uint32_t to) {
  brings_teams_ = true;
  for (const uint32_t key : shared_keys_) {
    const uint32_t old_key = matching_.old_key(key);
    const uint8_t* value = from_.state.teams.block(from) + old_.keys[old_key].team_offset;
    uint8_t* result = to_.state.teams.block(to) + new_.keys[key].team_offset;
    if (is_assigned_[key] == 0 &&
        is_same_value(from_.program, old_key, value, declared_start(from_.program, old_key))) {
      copy_bytes(result, declared_start(to_.program, key), to_.program.key_size(key));
    } else {
      conversion_.convert(old_.keys[old_key].type, value, new_.keys[key].type, result);
    }
  }
  if (from_.state.teams.rows[from].members == 0 && !matching_.as_version_1) report_memberless(from);
}

// What other teams lose is reported with their members.
void KeyMigration::report_memberless(uint32_t from) {
  for (uint32_t old_key = 0; old_key < old_.keys.size(); ++old_key) {
    const KeyInfo& info = old_.keys[old_key];
    if (info.kind != KeyKind::shared) continue;
    const uint8_t* value = from_.state.teams.block(from) + info.team_offset;
    if (is_same_value(from_.program, old_key, value, declared_start(from_.program, old_key))) continue;
    const uint32_t key = matching_.new_key(old_key);
    const bool is_shared = key != no_index && new_.keys[key].kind == KeyKind::shared;
    const Loss loss = is_shared ? conversion_.loss_of(info.type, value, new_.keys[key].type) : Loss::type;
    if (loss == Loss::none) continue;
    report_change(from_.host, RUSE_CHANGE_DROPPED, has_result(loss) ? RUSE_SUBJECT_PART : RUSE_SUBJECT_KEY,
                  RUSE_NO_ENTITY, name_in_report(from_.program, info));
  }
}

bool KeyMigration::copy_shared_key(uint32_t old_key, uint32_t from, uint32_t to) {
  const uint32_t key = matching_.new_key(old_key);
  if (key == no_index || new_.keys[key].kind != KeyKind::shared || old_.keys[old_key].kind != KeyKind::shared)
    return false;
  const uint8_t* value = from_.state.teams.block(from) + old_.keys[old_key].team_offset;
  if (conversion_.loss_of(old_.keys[old_key].type, value, new_.keys[key].type) != Loss::none) return false;
  conversion_.convert(old_.keys[old_key].type, value, new_.keys[key].type,
                      to_.state.teams.block(to) + new_.keys[key].team_offset);
  return true;
}

// As with an agent's sense, one that the game has not changed takes an edited starting value.
void KeyMigration::copy_world_senses() {
  const auto tell = [&](const Program& program, uint32_t key, ruse_change_kind kind, bool start_edited = false,
                        ruse_change_subject subject = RUSE_SUBJECT_KEY) {
    report_change(from_.host, kind, subject, RUSE_NO_ENTITY, name_in_report(program, program.tables().keys[key]),
                  start_edited);
  };
  for (const WorldSenseInfo& sense : old_.world_senses) {
    const uint32_t key = matching_.new_key(sense.key), type = old_.keys[sense.key].type;
    const uint8_t* value = from_.state.world_sense(sense.key);
    const bool stays = key != no_index && new_.keys[key].kind == KeyKind::world;
    const uint8_t* start = from_.program.new_world_senses().data() + from_.program.world_offset(sense.key);
    const bool is_changed = !is_same_value(from_.program, sense.key, value, start);
    if (!stays) {
      tell(from_.program, sense.key, RUSE_CHANGE_DROPPED);
      continue;
    }
    uint8_t* result = to_.state.world_sense(key);
    const bool is_edited = !conversion_.becomes(type, start, new_.keys[key].type, result, to_.workers[0].value());
    const Loss loss = is_changed ? conversion_.convert(type, value, new_.keys[key].type, result) : Loss::none;
    const ruse_change_kind kept = is_edited && !is_changed ? RUSE_CHANGE_RESTARTED : RUSE_CHANGE_KEPT;
    tell(to_.program, key, has_result(loss) ? kept : RUSE_CHANGE_DROPPED, is_edited);
    if (has_result(loss) && loss != Loss::none) tell(to_.program, key, RUSE_CHANGE_DROPPED, false, RUSE_SUBJECT_PART);
  }
  for (const WorldSenseInfo& sense : new_.world_senses) {
    const uint32_t old_key = matching_.old_key(sense.key);
    if (old_key == no_index || old_.keys[old_key].kind != KeyKind::world)
      tell(to_.program, sense.key, RUSE_CHANGE_ADDED);
  }
}

KeyMigration::Source KeyMigration::carried_source(uint32_t old_key) const {
  const uint8_t* value = from_.key_bytes(before_, old_key);
  const uint8_t* start = start_of(from_.program, before_.type(), old_key);
  const bool is_changed = !is_same_value(from_.program, old_key, value, start);
  return {old_key, value, start, DormantKeys::was_carried | (is_changed ? DormantKeys::is_changed : 0U)};
}

void KeyMigration::copy(const Agent& from, const Agent& to) {
  before_ = from;
  after_ = to;
  ++agents_;
  const Range carried = to.population->info.keys;
  for (uint32_t row = carried.first; row < carried.first + carried.count; ++row) {
    const uint32_t key = new_.carried_keys[row].key, old_key = matching_.old_key(key);
    if (new_.keys[key].kind == KeyKind::world || !carries(from_.program, from.type(), old_key)) continue;
    carry(carried_source(old_key), !tunes_ || (new_.key_uses[row] & KeyUse::assigned) != 0);
  }
  for (const CarriedKey& old : old_.carried_keys[from.population->info.keys]) {
    if (old_.keys[old.key].kind == KeyKind::world) continue;
    if (!carries(to_.program, to.type(), matching_.new_key(old.key))) carry(carried_source(old.key), false);
  }
  from_.state.dormant.for_each(from.type(), from.slot, [&](DormantKeys::Entry& entry) {
    const uint8_t* shared = bytes_in_team(from_.state, from, entry.key);
    const uint32_t flags = entry.flags | (shared != nullptr ? DormantKeys::is_changed : 0U);
    carry({entry.key, shared != nullptr ? shared : entry.value(), nullptr, flags}, false);
  });
  for (const CarriedKey& added : new_.carried_keys[carried]) {
    if (kept_by_[added.key] != agents_ && new_.keys[added.key].kind != KeyKind::world)
      report(new_side, added.key, RUSE_CHANGE_ADDED);
  }
}

void KeyMigration::carry(const Source& source, bool is_assigned) {
  const uint32_t key = matching_.new_key(source.key);
  const bool is_carried = carries(to_.program, after_.type(), key);
  const bool is_changed = (source.flags & DormantKeys::is_changed) != 0;
  const Loss loss = is_carried || goes_dormant(source.key, after_.type())
                        ? conversion_.loss_of(old_.keys[source.key].type, source.value, new_.keys[key].type)
                        : Loss::type;
  const uint8_t* result = nullptr;
  const bool takes_start = is_carried && !is_changed && !is_assigned;
  if (has_result(loss)) {
    uint8_t* shared = bytes_in_team(to_.state, after_, key);
    uint8_t* own = is_carried ? to_.key_bytes(after_, key)
                              : to_.state.dormant.add(after_.type(), after_.slot, key, source.flags).value();
    // A dormant shared key has a value of its own too, for when the agent has no team.
    if (own != shared) result = place_in_agent(source, own, takes_start);
    if (shared != nullptr) result = place_in_team(source, shared, takes_start);
  }
  if (result == nullptr) {
    if (source.start != nullptr || is_changed) report(old_side, source.key, RUSE_CHANGE_DROPPED);
    return;
  }
  kept_by_[key] = agents_;
  if (is_carried || source.start != nullptr) report_kept(source, result);
  if (loss != Loss::none && !takes_start) report_part(key);
}

const uint8_t* KeyMigration::place_in_agent(const Source& source, uint8_t* own, bool takes_start) {
  const uint32_t key = matching_.new_key(source.key);
  if (takes_start) return own;
  conversion_.convert(old_.keys[source.key].type, source.value, new_.keys[key].type, own);
  // Nothing has taken the entities that are gone out of a dormant value.
  if (source.start == nullptr && carries(to_.program, after_.type(), key))
    Scrubber(to_.state).scrub(new_.keys[key].type, own);
  return own;
}

const uint8_t* KeyMigration::place_in_team(const Source& source, uint8_t* shared, bool takes_start) {
  const uint32_t key = matching_.new_key(source.key);
  const uint8_t* start = to_.program.new_team(after_.type()) + new_.keys[key].team_offset;
  const uint8_t* declared = declared_start(to_.program, key);
  const bool is_alone = to_.state.teams.rows[after_.team()].number == RUSE_NO_TEAM;
  if (bytes_in_team(from_.state, before_, source.key) != nullptr) {
    // It came with the team, which has taken an edit of the declaration. That leaves one of this agent type's own
    // value.
    if (!takes_start || !brings_teams_ || source.start == nullptr) return shared;
    const bool has_own_start =
        !is_same_value(to_.program, key, start, declared) ||
        !is_same_value(from_.program, source.key, source.start, declared_start(from_.program, source.key));
    if (is_alone || (has_own_start && is_assigned_[key] == 0)) copy_bytes(shared, start, to_.program.key_size(key));
    return shared;
  }
  // The key has become shared. The team takes the value of its first member that has changed its own.
  if (matching_.as_version_1) return nullptr;
  if (is_alone) return place_in_agent(source, shared, takes_start);
  if ((source.flags & DormantKeys::is_changed) == 0) return shared;
  if (brings_teams_ &&
      (is_same_value(to_.program, key, shared, start) || is_same_value(to_.program, key, shared, declared)))
    return place_in_agent(source, shared, false);
  const bool agrees = conversion_.becomes(old_.keys[source.key].type, source.value, new_.keys[key].type, shared,
                                          to_.workers[0].value());
  return agrees ? shared : nullptr;
}

void KeyMigration::report_kept(const Source& source, const uint8_t* result) {
  if (from_.host.def.hooks.on_change == nullptr) return;
  const uint32_t key = matching_.new_key(source.key);
  const auto becomes = [&](const uint8_t* value, const uint8_t* other) {
    return conversion_.becomes(old_.keys[source.key].type, value, new_.keys[key].type, other, to_.workers[0].value());
  };
  const uint8_t* start = carries(to_.program, after_.type(), key) ? start_of(to_.program, after_.type(), key) : nullptr;
  const bool is_edited = source.start != nullptr && start != nullptr && !becomes(source.start, start);
  const bool is_tuned = is_edited && !becomes(source.value, result) && is_same_value(to_.program, key, result, start);
  report(new_side, key, is_tuned ? RUSE_CHANGE_RESTARTED : RUSE_CHANGE_KEPT, is_edited);
}

void KeyMigration::report(Side side, uint32_t key, ruse_change_kind kind, bool start_edited) const {
  const KeyInfo& info = matching_.tables(side).keys[key];
  report_change(from_.host, kind, info.kind == KeyKind::timer ? RUSE_SUBJECT_TIMER : RUSE_SUBJECT_KEY, before_.self(),
                name_in_report(matching_.program(side), info), start_edited);
}

void KeyMigration::report_part(uint32_t key) const {
  report_change(from_.host, RUSE_CHANGE_DROPPED, RUSE_SUBJECT_PART, before_.self(),
                name_in_report(to_.program, new_.keys[key]));
}

}  // namespace ruse::vm
