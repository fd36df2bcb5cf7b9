// The agents of one type, as columns by slot.
#pragma once

#include "vm/runtime/base/number_set.h"
#include "vm/runtime/program/program.h"
#include "vm/runtime/state/teams.h"

namespace ruse::vm {

// Why a slot needs more than a plain visit when it is due. Most have none of these.
struct SlotFlag {
  enum : uint8_t {
    starting = 1,     // a stack is new
    lost_entity = 2,  // it may hold an entity that is gone
    faulted = 4,
    vacant = 8,
    slowed = 16,  // its period is not 1
    has_events = 32,
    own_clock = 64,  // see State::agent_clocks
  };
};

// A bound in a lane that every usual value of the sense is clear of.
uint32_t loose_bound(const ProgramTables& tables, const LaneInfo& lane);

// A sense as its lanes compare it: a float's bits, or else an int.
inline uint32_t lane_value(TypeKind kind, const uint8_t* sense) {
  return kind == TypeKind::boolean ? *sense != 0 : load<uint32_t>(sense);
}

// Columns end at the last slot that is in use. Those that are scanned have room up to a whole word of slots.
struct Population {
  Population(const ruse_allocator& allocator, const Program& owner, uint32_t agent_type);

  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(flags.size()); }
  [[nodiscard]] uint8_t* agent(uint32_t slot) { return bytes.data() + size_t{slot} * info.size; }
  [[nodiscard]] const uint8_t* agent(uint32_t slot) const { return bytes.data() + size_t{slot} * info.size; }
  [[nodiscard]] ruse_entity self(uint32_t slot) const {
    return load<ruse_entity>(agent(slot) + offsetof(AgentHeader, self));
  }
  [[nodiscard]] bool has(uint32_t slot, uint8_t flag) const { return (flags[slot] & flag) != 0; }
  [[nodiscard]] uint32_t team(uint32_t slot) const { return team_of.empty() ? Teams::spare : team_of[slot]; }
  [[nodiscard]] View<uint32_t> lanes() const { return program.tables().indices[info.lanes]; }
  [[nodiscard]] View<StackInfo> stacks() const { return program.tables().stacks[info.stacks]; }

  // Makes room for so many slots in all. The column of teams exists only once it is needed.
  [[nodiscard]] bool reserve(uint32_t count, bool with_teams, Growth growth);
  [[nodiscard]] uint32_t lowest_vacant() const { return counts.live == size() ? size() : vacant.lowest(); }
  // The room of the columns that code sees, which changes whenever one of them moves.
  [[nodiscard]] size_t room() const;
  // Makes the slot a new agent with no team. Any slots that this adds before it are vacant.
  void occupy(uint32_t slot);
  void vacate(uint32_t slot);
  void set_team(uint32_t slot, uint32_t block);
  void set_period(uint32_t slot, uint8_t period);

  // A needless wake is harmless, even of a slot that cannot run.
  void wake(uint32_t slot) { due[slot] = 0; }
  void wake_all();
  // Keeps the slot out of the scheduler's way until it is woken.
  void park(uint32_t slot);
  // Makes these slots watch no sense.
  void loosen_bounds(const uint32_t* slots, uint32_t count);

  const Program& program;
  const uint32_t type;
  const AgentInfo& info;

  Array<uint8_t> bytes;
  Array<int32_t> due;
  Array<uint16_t> latest_records;  // see Context
  Array<uint8_t> resume_points;    // likewise
  Array<uint8_t> flags;
  Array<uint8_t> periods;
  Array<uint32_t> team_of;
  Array<Array<uint32_t>> bounds;  // for each of the type's lanes
  NumberSet vacant;               // the slots with that flag
  struct {
    uint32_t live = 0;
    uint32_t in_teams = 0;
  } counts;
};

}  // namespace ruse::vm
