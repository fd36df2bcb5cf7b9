#include "vm/runtime/state/population.h"

#include "vm/core/arithmetic.h"

namespace ruse::vm {

uint32_t loose_bound(const ProgramTables& tables, const LaneInfo& lane) {
  if (tables.types[tables.keys[lane.key].type].kind == TypeKind::real) {
    return lane.above != 0 ? infinity_bits | sign_bit : infinity_bits;
  }
  return lane.above != 0 ? INT32_MIN : INT32_MAX;
}

[[gnu::cold]] Population::Population(const ruse_allocator& allocator, const Program& owner, uint32_t agent_type)
    : program(owner),
      type(agent_type),
      info(owner.tables().agents[agent_type]),
      bytes(allocator),
      due(allocator),
      latest_records(allocator),
      resume_points(allocator),
      flags(allocator),
      periods(allocator),
      team_of(allocator),
      bounds(allocator),
      vacant(allocator) {}

[[gnu::cold]] bool Population::reserve(uint32_t count, bool with_teams, Growth growth) {
  if (count == 0) return true;
  if (!bounds.reserve(info.lanes.count)) return false;
  while (bounds.size() < info.lanes.count) bounds.add(bytes.allocator());

  const uint64_t scanned = round_up(count, slots_per_word);
  for (Array<uint32_t>& lane : bounds) {
    if (!lane.reserve(scanned, growth)) return false;
  }
  if (!bytes.reserve(uint64_t{count} * info.size, growth) || !due.reserve(scanned, growth) ||
      !flags.reserve(scanned, growth) || !periods.reserve(count, growth) || !latest_records.reserve(count, growth) ||
      !resume_points.reserve(count, growth) || !vacant.reserve(flags.capacity())) {
    return false;
  }
  const bool needs_teams = with_teams || team_of.capacity() != 0 || program.tables().program.team_size != 0;
  return !needs_teams || team_of.reserve(std::max<uint64_t>(count, periods.capacity()), Growth::exact);
}

size_t Population::room() const {
  size_t room = bytes.capacity() + due.capacity() + latest_records.capacity();
  for (const Array<uint32_t>& lane : bounds) room += lane.capacity();
  return room;
}

void Population::occupy(uint32_t slot) {
  while (size() <= slot) {
    const size_t count = size() + 1;
    bytes.resize(count * info.size);
    due.resize(count);
    latest_records.resize(count);
    resume_points.resize(count);
    periods.resize(count);
    if (!team_of.empty() || program.tables().program.team_size != 0) team_of.resize(count);
    for (Array<uint32_t>& lane : bounds) lane.resize(count);
    flags.add(SlotFlag::vacant);
    vacant.add(size() - 1);
    park(size() - 1);
  }
  vacant.remove(slot);
  std::memcpy(agent(slot), program.new_agent(type), info.size);
  flags[slot] = SlotFlag::starting;
  periods[slot] = 1;
  latest_records[slot] = 0;
  resume_points[slot] = 0;
  wake(slot);
  ++counts.live;
}

void Population::vacate(uint32_t slot) {
  flags[slot] = SlotFlag::vacant;
  park(slot);
  set_team(slot, Teams::spare);
  --counts.live;
  vacant.add(slot);

  uint32_t count = size();
  while (count != 0 && has(count - 1, SlotFlag::vacant)) vacant.remove(--count);
  bytes.truncate(size_t{count} * info.size);
  due.truncate(count);
  latest_records.truncate(count);
  resume_points.truncate(count);
  flags.truncate(count);
  periods.truncate(count);
  if (!team_of.empty()) team_of.truncate(count);
  for (Array<uint32_t>& lane : bounds) lane.truncate(count);
}

[[gnu::cold]] void Population::set_team(uint32_t slot, uint32_t block) {
  if (team_of.empty() && block == Teams::spare) return;
  team_of.resize(size());
  team_of[slot] = block;
}

[[gnu::cold]] void Population::set_period(uint32_t slot, uint8_t period) {
  periods[slot] = period;
  flags[slot] = period != 1 ? flags[slot] | SlotFlag::slowed : flags[slot] & ~SlotFlag::slowed;
  wake(slot);
}

[[gnu::cold]] void Population::wake_all() {
  for (int32_t& deadline : due) deadline = 0;
}

[[gnu::cold]] void Population::park(uint32_t slot) {
  due[slot] = INT32_MAX;
  loosen_bounds(&slot, 1);
}

void Population::loosen_bounds(const uint32_t* slots, uint32_t count) {
  for (uint32_t lane = 0; lane < bounds.size(); ++lane) {
    const uint32_t loose = loose_bound(program.tables(), program.tables().lanes[lanes()[lane]]);
    uint32_t* column = bounds[lane].data();
#pragma GCC unroll 4
    for (uint32_t index = 0; index < count; ++index) column[slots[index]] = loose;
  }
}

}  // namespace ruse::vm
