// A program with its state, and all that it takes to run them. A load or a reload replaces it whole.
#pragma once

#include <atomic>

#include "vm/runtime/state/state.h"
#include "vm/runtime/world/worker.h"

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
  explicit PopulationView(const ruse_allocator& allocator) : senses(allocator), lanes(allocator), marks(allocator) {}

  Array<SenseSource> senses;  // by key
  Array<uint32_t*> lanes;     // by lane
  uint32_t most_slots = 0;
  bool has_unbound_lanes = false;
  Array<uint64_t> marks;  // who is due, in a tick whose jobs share the population by teams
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
  // Makes room for all that so many agents can ask for in one tick.
  [[nodiscard]] bool reserve_mail(uint64_t agents, Growth growth);
  // Makes room for so many more events in the inbox.
  [[nodiscard]] bool reserve_events(uint64_t more) {
    const uint64_t count = state.inbox.size() + more;
    return state.inbox.reserve(count, Growth::ample) && order.reserve(count);
  }
  // Gives back the room for events that only a reload needed, if the allocator allows.
  void trim_mail();
  // How many cells of the outbox may be filled.
  [[nodiscard]] uint64_t outbox_cells(uint64_t agents) const;

  // After the population's columns, or its bound senses, have moved.
  void refresh_view(uint32_t type);

  // Null if the agent does not carry the key. Not for a sense that is bound.
  [[nodiscard]] uint8_t* key_bytes(const Agent& agent, uint32_t key);
  [[nodiscard]] bool is_bound(uint32_t type, uint32_t key) const { return views[type].senses[key].bound != 0; }
  // Copies the game's values into the agents' own bytes, which nothing else reads while a sense is bound.
  void store_bound_sense(const BoundSense& sense);
  void store_bound_senses() {
    for (const BoundSense& sense : bound_senses) store_bound_sense(sense);
  }

  Host& host;
  const Program& program;
  State state;
  Array<Binding> bindings;  // by extern
  Array<BoundSense> bound_senses;
  Array<PopulationView> views;  // by agent type
  Array<Worker> workers;        // the calling thread's, and then each job's if there are several

  // What agents and callbacks have asked for, until the tick or the call that ran them is over.
  Mailbox outbox;
  std::atomic<uint32_t> outbox_size = 0;
  uint32_t agents_before_removals = 0;  // their cells stay taken until the outbox is empty
  uint64_t extra_cells = 0;             // of the outbox, for the cleanup in a reload
  // While agents are visited: for each cell of the inbox, the next that is for the same agent, or no_index. The agent's
  // deadline is then the complement of its first cell, which is as early as any.
  // Afterwards: the cells of the outbox in tick order, each below its sender's place.
  Array<uint64_t> order;
};

}  // namespace ruse::vm
