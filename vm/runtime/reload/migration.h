// Carrying agents from one world to another, which may have another program. All that can fail comes first.
#pragma once

#include "vm/runtime/reload/frames.h"

namespace ruse::vm {

class Migration {
 public:
  Migration(World& from, World& to) : from_(from), to_(to) {}

  // Makes room to move so many agents, but for their slots, entities and teams.
  [[nodiscard]] bool prepare(uint32_t agents);
  // The same for a whole world, to one that is empty.
  ruse_status prepare_world(ruse_error* error);

  // no_index if the new program has no agent type, or key, of that name.
  [[nodiscard]] uint32_t new_type(uint32_t old_type) const {
    return conversion_.find(new_.agents, old_.agents[old_type].name, old_type);
  }
  [[nodiscard]] uint32_t new_key(uint32_t old_key) const { return new_keys_[old_key]; }

  // Has the new world read the same arrays of the game's as the old.
  void carry_bound_senses();

  // First, while the old world is the host's: runs the cleanup of what cannot go on.
  void abort_changed(const Agent& agent);
  // Then copies. `to` is as it was spawned.
  void copy_agent(const Agent& from, const Agent& to);
  void copy_team(uint32_t from, uint32_t to);
  // One key of that. False, with nothing changed, unless both programs share it and its value fits.
  bool copy_shared_key(uint32_t old_key, uint32_t from, uint32_t to);
  void copy_events();
  // All of the above for a whole world. `phase` is that of the cleanup's callbacks.
  void move_world(Phase phase);
  // Last, once the new world is the host's: carries out what the cleanup asked for.
  void apply_requests();

 private:
  [[nodiscard]] uint32_t find_key(uint32_t old_key) const;
  void copy_keys(const Agent& from, const Agent& to);
  bool copy_key(uint32_t old_key, const uint8_t* value, uint32_t key, uint8_t* result);
  // False if it means nothing to the new program.
  bool translate(Request& request, const uint8_t* payload, uint8_t* result);

  World& from_;
  World& to_;
  const ProgramTables& old_ = from_.program.tables();
  const ProgramTables& new_ = to_.program.tables();
  Conversion conversion_{from_.state, to_.state};
  FrameMigration frames_{from_, to_.program, conversion_};
  Array<uint32_t> new_keys_{to_.host.def.allocator};  // by old key
  Array<uint32_t> old_keys_{to_.host.def.allocator};  // by new key
  uint64_t extra_cells_ = 0;
};

}  // namespace ruse::vm
