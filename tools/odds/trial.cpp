#include "tools/odds/trial.h"

#include <fmt/format.h>

#include "tools/common/failure.h"
#include "tools/odds/bare_game.h"
#include "vm/core/random.h"

namespace ruse::tools {
namespace {

constexpr size_t most_actions = 40;

bool is_in_stand_in(const Frame& frame) {
  for (const Frame* above = frame.parent.get(); above != nullptr; above = above->parent.get()) {
    if (above->kind == vm::NodeKind::extern_action) return true;
  }
  return false;
}

}  // namespace

Trial::Trial(const Question& question)
    : question_(question),
      chronicle_(question.locator),
      simulation_(question.program, {}, {&chronicle_, this}, std::make_unique<BareGame>(question.answered)),
      agent_(question.set_up(simulation_)) {
  ruse_snapshot* snapshot = nullptr;
  simulation_.require(ruse_snapshot_take(simulation_.world(), &snapshot));
  start_.reset(snapshot);
}

Trial::Result Trial::run(bool follows, LoadedDice* dice, uint64_t seed) {
  simulation_.require(ruse_snapshot_restore(simulation_.world(), start_.get()));
  chronicle_.after_load(simulation_);
  set_random_state(simulation_, agent_, vm::first_random_state(seed, 0));
  now_ = {.follows = follows, .dice = dice, .began = simulation_.next_tick_time()};
  while (!now_.is_over && simulation_.next_tick_time() - now_.began <= question_.horizon) {
    simulation_.tick();
    chronicle_.take_news();
    if (!now_.fault.empty()) throw Failure(now_.fault);
    if (chronicle_.stacks().of(agent_).empty()) now_.is_over = true;
  }
  if (!now_.is_over) now_.result.sequence.ending = "still running after " + format_time(question_.horizon);
  return std::move(now_.result);
}

void Trial::on_trace(Simulation& /*simulation*/, const Trace& trace) {
  if (trace.agent != agent_ || now_.is_over) return;
  const Chronicle::News& news = chronicle_.news();
  switch (trace.info.kind) {
    case vm::TraceKind::drawing: return note_draw(trace);
    case vm::TraceKind::chose:
    case vm::TraceKind::chose_best: return note_choice();
    case vm::TraceKind::started: return note_start(news.started.back());
    case vm::TraceKind::ended: return news.ended.empty() ? void() : note_end(news.ended.back());
    default: return;
  }
}

void Trial::on_fault(Simulation& /*simulation*/, const ruse_fault& fault) {
  if (now_.is_over) return;
  now_.fault = fmt::format("{}:{}:{}: fault: {}", fault.position.file, fault.position.line, fault.position.column,
                           fault.message);
  if (fault.kind == RUSE_FAULT_EXTERN_UNBOUND) now_.fault += "; give the query an answer, as in `--set NAME=VALUE`";
}

void Trial::note_draw(const Trace& trace) {
  // The chances of the choice itself are in its weights.
  if (!now_.follows && trace.argument == static_cast<int64_t>(vm::DrawKind::by_weight)) return;
  const Place place = chronicle_.evidence().locate(trace.info.position);
  if (now_.result.first_draw.line == 0) now_.result.first_draw = place;
  if (now_.dice == nullptr || now_.dice->steer(simulation_, trace)) return;
  now_.result.wild_draw = place;
  now_.is_over = true;
}

void Trial::note_choice() {
  const SharedDecision& choice = chronicle_.news().decisions.back();
  if (const SharedDecision& first = now_.result.choice) {
    now_.is_over = choice->place == first->place && choice->frame == first->frame;
    return;
  }
  now_.result.choice = choice;
  now_.result.delay = choice->time - now_.began;
  now_.result.sequence = {};
  now_.body = choice->frame;
  now_.is_over = !now_.follows;
}

bool Trial::is_followed(const Frame& frame) const {
  for (const Frame* above = &frame; above != nullptr; above = above->parent.get()) {
    if (above->id == now_.body) return true;
  }
  return false;
}

void Trial::note_start(const SharedFrame& frame) {
  if (!now_.result.choice) return;
  // The option of a transition is a state, and lasts as long as that does.
  const bool is_target = frame->kind == vm::NodeKind::state && frame->parent->id == now_.result.choice->frame;
  if (is_target && now_.body == frame->parent->id) now_.body = frame->id;
  if (frame->kind != vm::NodeKind::extern_action || !is_followed(*frame) || is_in_stand_in(*frame)) return;

  // What the library asks of the game goes by the name of the script's own step.
  const Frame* named = frame.get();
  while (named->id != now_.body && (named->has_library_step || !vm::is_behaviour(named->kind)))
    named = named->parent.get();
  if (named->id == now_.body) named = frame.get();
  if (std::exchange(now_.last_named, named->id) == named->id) return;
  Sequence& sequence = now_.result.sequence;
  now_.is_over = sequence.actions.size() == most_actions;
  if (now_.is_over) {
    sequence.ending = "and so on";
  } else {
    sequence.actions.push_back(named->label);
  }
}

void Trial::note_end(const SharedFrame& frame) {
  const bool has_failed = frame->outcome == RUSE_OUTCOME_FAILURE || frame->outcome == RUSE_OUTCOME_TIMEOUT;
  SharedFrame& origin = now_.first_to_fail;
  if (has_failed && (!origin || !frame->ending.starts_with("its step ") || frame->end_cause != origin->end_cause))
    origin = frame;
  const auto failure = [&] {
    const char* name = origin->kind == vm::NodeKind::activation ? "it" : origin->label.c_str();
    return fmt::format("{} {}: {}", name, origin->outcome == RUSE_OUTCOME_TIMEOUT ? "times out" : "fails",
                       origin->ending);
  };
  if (!now_.result.choice) {
    if (has_failed) now_.result.sequence.ending = failure();
    if (!has_failed && !frame->parent) now_.result.sequence.ending = frame->label + " ended first";
  } else if (frame->id == now_.body) {
    now_.is_over = true;
    if (has_failed) now_.result.sequence.ending = failure();
  }
}

}  // namespace ruse::tools
