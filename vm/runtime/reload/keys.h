// Carrying keys, senses and timers from one program to another.
#pragma once

#include "vm/runtime/reload/conversion.h"
#include "vm/runtime/world/host.h"

namespace ruse::vm {

class KeyMigration {
 public:
  KeyMigration(World& from, World& to, const Matching& matching, Conversion& conversion)
      : from_(from), to_(to), matching_(matching), conversion_(conversion) {}
  // Also makes room for the values of the old world's agents that will be dormant, unless it is to move none.
  [[nodiscard]] bool prepare(uint32_t agents);

  // A team comes before its members. Without this call, they join a team that is there already, and change nothing of
  // it.
  void copy_team(uint32_t from, uint32_t to);
  void copy_world_senses();
  // `to` is as it was spawned.
  void copy(const Agent& from, const Agent& to);
  // False, with nothing changed, unless both programs share the key and all of its value fits.
  bool copy_shared_key(uint32_t old_key, uint32_t from, uint32_t to);

 private:
  // One of an old agent's values, carried or dormant.
  struct Source {
    uint32_t key;
    const uint8_t* value;
    const uint8_t* start;  // null if it is dormant
    uint32_t flags;        // of a DormantKeys::Entry
  };

  [[nodiscard]] bool reserve_dormant();
  [[nodiscard]] bool goes_dormant(uint32_t old_key, uint32_t new_type) const;
  [[nodiscard]] Source carried_source(uint32_t old_key) const;
  // `is_assigned` tells whether the new agent type's scripts assign it.
  void carry(const Source& source, bool is_assigned);
  // These give the key's new bytes, or null if the value was lost.
  const uint8_t* place_in_agent(const Source& source, uint8_t* own, bool takes_start);
  const uint8_t* place_in_team(const Source& source, uint8_t* shared, bool takes_start);
  void report_kept(const Source& source, const uint8_t* result);
  void report_memberless(uint32_t from);
  void report(Side side, uint32_t key, ruse_change_kind kind, bool start_edited = false) const;
  void report_part(uint32_t key) const;

  World& from_;
  World& to_;
  const Matching& matching_;
  Conversion& conversion_;
  const ProgramTables& old_ = from_.program.tables();
  const ProgramTables& new_ = to_.program.tables();
  // Bytecode of version 1 does not tell which keys its scripts assign.
  const bool tunes_ = !new_.node_shapes.empty() && !matching_.as_version_1;
  Array<uint32_t> shared_keys_{matching_.allocator};  // the new ones that were shared before too
  Array<uint8_t> is_assigned_{matching_.allocator};   // by new key: by any agent type
  Array<uint32_t> kept_by_{matching_.allocator};      // by new key: the latest agent to keep it, counted from 1
  uint32_t agents_ = 0;
  bool brings_teams_ = false;
  Agent before_, after_;
};

}  // namespace ruse::vm
