// All that ticks change, and that a snapshot copies.
#pragma once

#include "vm/runtime/state/agent_clock.h"
#include "vm/runtime/state/dormant_keys.h"
#include "vm/runtime/state/entities.h"
#include "vm/runtime/state/mailbox.h"
#include "vm/runtime/state/population.h"
#include "vm/runtime/state/strings.h"
#include "vm/runtime/state/team_members.h"
#include "vm/runtime/state/teams.h"

namespace ruse::vm {

struct Clock {
  int64_t now = 0;
  int64_t epoch = 0;  // see compact_wake
  uint64_t ticks = 0;
  uint64_t seed = 0;
  uint64_t spawned = 0;
  bool entities_gone = false;  // some that scripts had seen were destroyed since agents were last scrubbed
};

// Has a context run at the time `now`, with deadlines that count from `epoch`.
inline void set_time(Context& context, int64_t now, int64_t epoch) {
  // INT32_MAX is left for slots that are parked.
  constexpr int64_t span = int64_t{INT32_MAX - 1} << wake_shift;
  context.now = now;
  context.epoch = epoch;
  context.wake = context.horizon = time_add(epoch, span);
}

// An agent, or none.
struct Agent {
  Population* population = nullptr;
  uint32_t slot = 0;

  explicit operator bool() const { return population != nullptr; }
  bool operator==(const Agent&) const = default;
  [[nodiscard]] uint8_t* bytes() const { return population->agent(slot); }
  [[nodiscard]] ruse_entity self() const { return population->self(slot); }
  [[nodiscard]] uint32_t type() const { return population->type; }
  [[nodiscard]] uint32_t team() const { return population->team(slot); }
  [[nodiscard]] uint8_t& flags() const { return population->flags[slot]; }
  [[nodiscard]] bool has(uint8_t flag) const { return population->has(slot, flag); }
  void wake() const { population->wake(slot); }
};

struct State {
  State(const ruse_allocator& allocator, const Program& owner);
  // Adds the empty populations, the spare team and the world senses.
  [[nodiscard]] bool prepare();

  [[nodiscard]] Agent find_agent(ruse_entity entity) {
    const Place place = entities.place_of(entity);
    return place != no_mind ? Agent{&populations[places.type(place)], places.slot(place)} : Agent{};
  }
  [[nodiscard]] Place place_of(const Agent& agent) const { return places.place(agent.type(), agent.slot); }

  [[nodiscard]] AgentClock clock_of(const Agent& agent) const {
    return agent.has(SlotFlag::own_clock) ? agent_clocks[index_of(agent.self())] : AgentClock{};
  }
  [[nodiscard]] int64_t now_of(const Agent& agent) const {
    return agent.has(SlotFlag::own_clock) ? clock_of(agent).read(clock.now) : clock.now;
  }
  // Makes room for the clocks of the entities with the first so many indices.
  [[nodiscard]] bool reserve_clocks(uint64_t count) { return agent_clocks.reserve(count); }
  // Needs room, unless the clock is the world's.
  void set_clock(const Agent& agent, const AgentClock& own);

  [[nodiscard]] uint8_t* world_sense(uint32_t key) { return world_senses.data() + program.world_offset(key); }

  // Sets the part of a context that is the same for every agent.
  void show_to(Context& context);

  template <class Visit>
  void for_each_agent(const Visit& visit) {
    for (Population& population : populations) {
      for (uint32_t slot = 0; slot < population.size(); ++slot) {
        if (!population.has(slot, SlotFlag::vacant)) visit(Agent{&population, slot});
      }
    }
  }

  // Whether an agent of this type, in this team, has a block other than the spare one.
  [[nodiscard]] bool needs_block(uint32_t type, int32_t team) const {
    return team != RUSE_NO_TEAM || program.has_shared_keys(type);
  }
  // The next two need room.
  Agent add_agent(uint32_t type, uint32_t slot, int32_t team);
  void join_team(const Agent& agent, int32_t team);
  void leave_team(const Agent& agent);
  void remove_agent(const Agent& agent);

  // The two halves of a copy from a state of the same program. Only the first can fail.
  [[nodiscard]] bool reserve_like(const State& other);
  void assign(const State& other);

  const Program& program;
  const PlaceCode places;
  Clock clock;
  Entities entities;
  Array<Population> populations;
  uint32_t agent_count = 0;
  uint32_t types_in_use = 0;       // that have agents
  Array<AgentClock> agent_clocks;  // by entity index, for agents with SlotFlag::own_clock
  DormantKeys dormant;
  Teams teams;
  TeamMembers team_members;
  Array<uint8_t> world_senses;  // it never moves
  Strings strings;
  Mailbox inbox;  // the events for the next tick
};

}  // namespace ruse::vm
