// A program with its state, and all that it takes to run them. A load or a reload replaces it whole.
#pragma once

#include "vm/runtime/state/state.h"
#include "vm/runtime/world/outbox.h"
#include "vm/runtime/world/worker.h"
#include "vm/runtime/world/write_plans.h"

namespace ruse::vm {

struct Host;

// A sense that agents of one type read from the game's array.
struct BoundSense {
  uint32_t type, key;
  const uint8_t* values;
  uint32_t stride, count;
};

// What running code, and the scheduler, need to know of where a population's values lie.
struct PopulationView {
  explicit PopulationView(const ruse_allocator& allocator) : plans(allocator), marks(allocator) {}

  WritePlans plans;
  // What a finish needs, in one cache line.
  uint8_t* agents = nullptr;
  size_t agent_size = 0;
  int32_t* due = nullptr;
  const uint16_t* latest_records = nullptr;
  uint32_t record_places = 0;  // how many offsets past the header a record can have; 0 if they do not fit 16 bits
  const ActionPaths::Hop* actions = nullptr;

  SenseSource* senses = nullptr;  // by key, for those that the type carries
  uint32_t** lanes = nullptr;     // by lane, likewise
  uint32_t most_slots = 0;
  bool has_bound_lanes = false, has_unbound_lanes = false;
  bool binds_dormant_senses = false;
  Array<uint64_t> marks;  // who is due, in a tick whose jobs share the population by teams
};

// Stands between scripts and one of the game's functions, to note the entities that it answers with.
struct WatchedQuery {
  World* world;
  Binding game;
  uint32_t result_type;
};

struct World {
  World(Host& owner, const Program& running);
  // Everything but the bindings.
  [[nodiscard]] bool prepare();

  // Makes room for so many agents of a type in all, whose entities, teams and mail need room of their own.
  [[nodiscard]] bool reserve_slots(uint32_t type, uint32_t count, bool with_teams, Growth growth);
  // Makes that room for an agent in every slot that is reserved.
  [[nodiscard]] bool reserve_for_slots();
  // Refuses more slots than a type can have, or than its bound senses have values for.
  ruse_status check_slots(uint32_t type, uint32_t count, ruse_error* error) const;
  // What one request counts as, in the game's settings: room for any event, and for a value of 8 bytes.
  [[nodiscard]] uint64_t request_room() const {
    return Envelope::room_for(std::max(program.tables().program.event_size, 1U));
  }
  // The room that the game has reserved for one tick's requests, when there are so many agents.
  [[nodiscard]] uint64_t mail_room(uint64_t agents) const;
  [[nodiscard]] bool reserve_mail(uint64_t agents, Growth growth);
  // Gives back the room beyond that, if the allocator allows.
  void trim_mail();

  // After the population's columns, or its bound senses, have moved.
  void refresh_view(uint32_t type);

  // Null if the agent does not carry the key. Not for a sense that is bound.
  [[nodiscard]] uint8_t* key_bytes(const Agent& agent, uint32_t key);
  // For any key. Only its `bound` means anything, unless that is set.
  [[nodiscard]] SenseSource source_of(uint32_t type, uint32_t key) const;
  [[nodiscard]] bool is_bound(uint32_t type, uint32_t key) const { return source_of(type, key).bound != 0; }
  // Copies the game's values into the agents' own bytes, which nothing else reads while a sense is bound.
  void store_bound_sense(const BoundSense& sense);
  void store_bound_senses() {
    for (const BoundSense& sense : bound_senses) store_bound_sense(sense);
  }

  void bind(uint32_t external, const Binding& binding);
  // As it was given to `bind`, so that it can be given to another world.
  [[nodiscard]] Binding given_binding(uint32_t external) const { return watched_queries[external].game; }

  Host& host;
  const Program& program;
  State state;
  Array<Binding> bindings;                   // by extern
  Array<const ruse_binding*> game_bindings;  // by extern: the host's, or null
  Array<WatchedQuery> watched_queries;       // by extern
  bool runs_stand_ins = true;
  Array<BoundSense> bound_senses;
  Array<SenseSource> sense_cells;  // see Program::sense_table
  Array<uint32_t*> lane_cells;
  Array<PopulationView> views;  // by agent type
  Array<Worker> workers;        // the calling thread's, and then each job's if there are several

  Outbox outbox;
  Array<uint8_t> spawn_values;    // of the script's `spawn` that is being carried out
  uint32_t spawn_row = no_index;  // while the game's hook hears of it
  // Version 1 refused the requests of a tick beyond a limit, and so must a replay of its recordings.
  int64_t requests_left_in_version_1 = INT64_MAX;
};

}  // namespace ruse::vm
