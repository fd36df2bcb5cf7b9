#include "tools/debug/recorded_answers.h"

namespace ruse::tools {

std::optional<Parcel> RecordedAnswers::find(const Twin& twin, const Query& query) {
  if (step_ != twin.step()) play_tick_of(twin);
  const Answer* found = nullptr;
  for (const Answer& answer : answers_) {
    if (answer.query != query) continue;
    found = &answer;
    if (answer.calls > twin.game_progress().calls) break;
  }
  return found != nullptr ? std::optional(found->result) : std::nullopt;
}

void RecordedAnswers::play_tick_of(const Twin& twin) {
  const uint64_t step = twin.step();
  answers_.clear();
  step_ = step;
  if (step == 0) return;
  if (!replay_) replay_.emplace(twin.tape(), std::vector<Observer*>{&tap_}, twin.options());
  const Twin::Bookmark& start = twin.bookmark_before_step(step);
  const uint64_t played = replay_->steps_played();
  if (played >= step || played < start.steps || replay_->ending() != Replay::Ending::none) {
    replay_->go_to(*start.place);
    tap_.calls = start.calls;
  }
  while (replay_->steps_played() < step) {
    is_listening_ = replay_->steps_played() + 1 == step;
    if (!replay_->step()) break;
  }
  // A replay that has gone astray makes up zeros.
  if (!replay_->problem().empty()) answers_.clear();
}

void RecordedAnswers::hear(const CallTap::Call& call) {
  if (!is_listening_ || call.external == nullptr) return;
  const ruse_world* world = replay_->simulation().world();
  const std::optional<ruse_extern_info> info = query_bound_as(ruse_world_program(world), call.external);
  if (!info) return;
  answers_.push_back({{call.agent, call.external, make_parcel(world, info->arguments, call.arguments)},
                      make_parcel(world, info->result, call.result),
                      tap_.calls});
}

}  // namespace ruse::tools
