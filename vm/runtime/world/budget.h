// How much one agent may do in one tick.
#pragma once

#include "vm/runtime/state/state.h"

namespace ruse::vm {

// What a lone agent or a test has, unless the game sets a budget.
inline constexpr uint32_t full_turns = 1'000'000;
inline constexpr uint32_t default_max_requests = 1024;

struct Budget {
  uint32_t turns;
  int64_t work;
  uint64_t send_room;  // for the events that its script sends, in the bytes of Envelope::room_for
};

// Each event that an agent is sent brings this much work for its handlers.
inline constexpr int64_t work_per_event = 1 << 14;

enum class Occasion : uint8_t { tick, unwinding };

// By default a crowd shares, so that a slip in its script cannot freeze the game. A share depends only on how many
// agents there are, and never on what they do: no agent faults because others were busy, or because of the order of
// jobs.
inline Budget budget_for(const ruse_world_def& def, const State& state, const Population& population,
                         Occasion occasion) {
  // An even share for each type keeps a boss's budget whole beside a crowd.
  uint64_t sharers = std::max<uint64_t>(uint64_t{state.types_in_use} * population.counts.live, 1);
  uint64_t agents = std::max(state.agent_count, 1U);
  if (occasion == Occasion::unwinding) {
    // A crowd that is destroyed one by one must not have ever larger shares. The table of entities never shrinks.
    agents = std::max<uint64_t>(agents, state.entities.size());
    sharers *= 8;
  }
  // So many turns take about a second, even if each works out a sine and a cosine.
  constexpr uint64_t turns_of_all = 20'000'000, fewest_turns = 1000;
  const uint64_t turns = std::clamp<uint64_t>(turns_of_all / std::min(agents, sharers), fewest_turns, full_turns);

  constexpr uint64_t room_of_all_types = 64U << 20, least_room = 4096, room_per_request = 64;
  const uint64_t asked_for = def.max_requests > default_max_requests ? def.max_requests * room_per_request : 0;
  const uint64_t send_room = std::max({room_of_all_types / sharers, turns, least_room, asked_for});
  if (def.budget != RUSE_SHARED_BUDGET) return {def.budget, work_for(fuel_for(def.budget)), send_room};

  constexpr uint64_t work_of_all_types = 1U << 30, work_per_turn = 192, least_work_of_one = 1U << 15;
  const uint64_t work = std::max(work_of_all_types / sharers, turns * work_per_turn) + least_work_of_one;
  return {static_cast<uint32_t>(turns), static_cast<int64_t>(work), send_room};
}

}  // namespace ruse::vm
