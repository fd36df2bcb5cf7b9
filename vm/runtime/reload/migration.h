// Carries agents from one world to another, which may have another program. A reload, the load of an older save and the
// move of one agent all go through here:
//
//   1. `prepare` pairs each old declaration and node with its counterpart in the new program, and reserves all memory.
//      Nothing after it can fail, so a refused reload has changed nothing.
//   2. `abort_changed` unwinds each frame that cannot go on. It runs the old code, so cleanup gives back what it took.
//   3. `copy_agent` writes keys and frames into the new layout, and converts each value to its new type.
//   4. `apply_requests` carries out what the cleanup asked for.
#pragma once

#include "vm/runtime/reload/frames.h"
#include "vm/runtime/reload/keys.h"

namespace ruse::vm {

class Migration {
 public:
  Migration(World& from, World& to) : from_(from), to_(to) {}

  // Makes room to move so many agents, but for their slots, entities and teams.
  [[nodiscard]] bool prepare(uint32_t agents);
  // The same for a whole world, to one that is empty.
  ruse_status prepare_world(ruse_error* error);

  [[nodiscard]] const Matching& matching() const { return matching_; }
  // no_index if the agent type, or the key, is gone.
  [[nodiscard]] uint32_t new_type(uint32_t old_type) const { return matching_.new_type(old_type); }
  [[nodiscard]] uint32_t new_key(uint32_t old_key) const { return matching_.new_key(old_key); }

  // Has the new world read the same arrays of the game's as the old.
  void carry_bound_senses();

  // First, while the old world is the host's: runs the cleanup of what cannot go on.
  void abort_changed(const Agent& agent);
  // Then copies. `to` is as it was spawned.
  void copy_agent(const Agent& from, const Agent& to);
  void copy_team(uint32_t from, uint32_t to) { keys_.copy_team(from, to); }
  // One key of that. False, with nothing changed, unless both programs share it and its value fits.
  bool copy_shared_key(uint32_t old_key, uint32_t from, uint32_t to) {
    return keys_.copy_shared_key(old_key, from, to);
  }
  void copy_events();
  // All of the above for a whole world. `phase` is that of the cleanup's callbacks.
  void move_world(Phase phase);
  // Last, once the new world is the host's: carries out what the cleanup asked for.
  void apply_requests();

 private:
  void copy_exactly(const Agent& from, const Agent& to);
  void report_agent(const Agent& agent, ruse_change_kind kind) const;
  // Loss::type if it means nothing to the new program.
  Loss translate(Request& request, const uint8_t* payload, uint8_t* result);

  World& from_;
  World& to_;
  const ProgramTables& old_ = from_.program.tables();
  const ProgramTables& new_ = to_.program.tables();
  // Under the same bytecode, on another engine perhaps, not a bit changes.
  const bool is_identical_ = to_.host.identity_of(to_.program) == to_.host.identity_of(from_.program);
  bool is_whole_world_ = false;
  Matching matching_{from_.program, to_.program, to_.host.def.allocator, to_.host.replays_version_1};
  Conversion conversion_{from_.state, to_.state, matching_};
  KeyMigration keys_{from_, to_, matching_, conversion_};
  FrameMigration frames_{from_, to_, matching_, conversion_};
};

}  // namespace ruse::vm
