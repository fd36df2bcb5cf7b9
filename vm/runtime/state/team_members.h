// Who is on each team, for `send team`. It is a cache: it is built when it is first needed, and no snapshot or save
// holds it.
#pragma once

#include "vm/runtime/state/entities.h"

namespace ruse::vm {

struct State;

// Each block of `Teams` has a list. An agent that leaves stays on it until the list is next read.
class TeamMembers {
 public:
  explicit TeamMembers(const ruse_allocator& allocator) : firsts_(allocator), links_(allocator), found_(allocator) {}

  // It never allocates: with no room left, the lists are built anew when one is next read.
  void note_joined(uint32_t block, Place place) {
    if (block >= firsts_.size() || links_.size() == links_.capacity()) return forget();
    links_.add(Link{place, std::exchange(firsts_[block], static_cast<uint32_t>(links_.size() + 1))});
  }
  void forget() { firsts_.truncate(0); }

  // The places of the team's agents, in order, until the next call. Null if there is no memory.
  const Array<uint64_t>* find(State& state, uint32_t block);

 private:
  struct Link {
    Place place;
    uint32_t next;
  };

  [[nodiscard]] bool build(State& state);

  Array<uint32_t> firsts_;  // by block: as `next`, a link's index plus 1, or 0. Empty until the lists are built
  Array<Link> links_;
  Array<uint64_t> found_;
};

}  // namespace ruse::vm
