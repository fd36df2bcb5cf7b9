#include "vm/runtime/state/team_members.h"

#include "vm/runtime/state/state.h"

namespace ruse::vm {

// With twice the room that is needed, many agents must join before the next build.
bool TeamMembers::build(State& state) {
  links_.truncate(0);
  if (!links_.reserve(2 * uint64_t{state.agent_count}) || !firsts_.fill(2 * uint64_t{state.teams.rows.size()}))
    return false;
  state.for_each_agent([&](const Agent& agent) { note_joined(agent.team(), state.place_of(agent)); });
  return true;
}

const Array<uint64_t>* TeamMembers::find(State& state, uint32_t block) {
  if (block >= firsts_.size()) forget();
  if (firsts_.empty() && !build(state)) return nullptr;
  found_.truncate(0);
  for (uint32_t link = firsts_[block]; link != 0; link = links_[link - 1].next) {
    const Place place = links_[link - 1].place;
    const Population& population = state.populations[state.places.type(place)];
    const uint32_t slot = state.places.slot(place);
    if (slot >= population.size() || population.team(slot) != block) continue;
    if (!found_.reserve_more(1)) return nullptr;
    found_.add(place);
  }
  // A slot that has left and joined again is there twice.
  std::partial_sort(found_.begin(), found_.end(), found_.end());
  found_.truncate(std::unique(found_.begin(), found_.end()) - found_.begin());

  uint32_t* next = &firsts_[block];
  for (const uint64_t place : found_) {
    Link& link = links_[*next - 1];
    link.place = static_cast<Place>(place);
    next = &link.next;
  }
  *next = 0;
  return &found_;
}

}  // namespace ruse::vm
