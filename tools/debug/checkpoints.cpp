// The twin's checkpoints, which bound how much it must play again to go back.
//
// They are close together near the present, and ever further apart before it. Playing from an old one makes new ones,
// so only the first step back into the far past is slow.
#include <algorithm>
#include <cassert>

#include "tools/debug/twin.h"

namespace ruse::tools {
namespace {

constexpr size_t most_checkpoints = 40;
constexpr uint64_t effort_of_an_agents_tick = 8;
// This takes some 10 ms to play. A crowd has more, since its checkpoints cost more.
constexpr uint64_t least_effort_between = 20'000, least_effort_per_agent = 400;

}  // namespace

void Twin::add_checkpoint() {
  Checkpoint& checkpoint = checkpoints_.emplace_back(
      Checkpoint{{replay_.place(), replay_.steps_played(), tap_.calls}, moment_.number, known_, history_});
  for (const ruse_entity agent : simulation().agents()) {
    for (const Stacks::Live& live : history_.stacks().of(agent))
      checkpoint.frames.emplace_back(live.frame, *live.frame);
  }
}

void Twin::add_checkpoint_if_due() {
  const uint64_t agents = simulation().agents().size();
  known_.effort += (agents + 1) * effort_of_an_agents_tick;
  if (known_.effort - checkpoints_.back().known.effort < least_effort_between + agents * least_effort_per_agent) return;
  add_checkpoint();
  if (checkpoints_.size() <= most_checkpoints) return;
  // The one goes whose loss leaves the smallest gap, for how long ago that gap is.
  const auto gap_without = [&](size_t index) {
    const uint64_t before = checkpoints_[index - 1].known.effort, after = checkpoints_[index + 1].known.effort;
    return static_cast<double>(after - before) / static_cast<double>(known_.effort - before);
  };
  size_t spare = 1;
  for (size_t index = 2; index + 1 < checkpoints_.size(); ++index) {
    if (gap_without(index) < gap_without(spare)) spare = index;
  }
  checkpoints_.erase(checkpoints_.begin() + static_cast<ptrdiff_t>(spare));
}

void Twin::rewind(uint64_t moment) {
  // The later ones share frames that are about to be set back, so they are of no more use.
  while (checkpoints_.size() > 1 && checkpoints_.back().moment >= moment) checkpoints_.pop_back();
  const Checkpoint& checkpoint = checkpoints_.back();
  replay_.go_to(*checkpoint.bookmark.place);
  tap_.calls = checkpoint.bookmark.calls;
  moment_ = {.number = checkpoint.moment};
  known_ = checkpoint.known;
  history_ = checkpoint.history;
  for (const auto& [frame, as_it_was] : checkpoint.frames) *frame = as_it_was;
}

const Twin::Bookmark& Twin::bookmark_before_step(uint64_t step) const {
  const auto found = std::find_if(checkpoints_.rbegin(), checkpoints_.rend(),
                                  [&](const Checkpoint& checkpoint) { return checkpoint.bookmark.steps < step; });
  assert(found != checkpoints_.rend() && "ticks count from 1");
  return found->bookmark;
}

}  // namespace ruse::tools
