// Clauses that wait: `held` events, and conditions that must last.
#include <fmt/format.h>

#include <algorithm>

#include "tools/why/chronicle.h"

namespace ruse::tools {

// Several running frames may have a clause that reads the same. A reload may have moved its line and its frame.
Chronicle::Wait* Chronicle::find_wait(size_t at) {
  const auto waits = waits_.find(visit_.agent);
  if (waits == waits_.end()) return nullptr;
  Wait* moved = nullptr;
  for (Wait& wait : waits->second) {
    if (wait.clause != evidence_.text(at)) continue;
    if (wait.base == base_ && wait.place == evidence_.place(at)) return &wait;
    if (wait.may_have_moved) moved = &wait;
  }
  return moved;
}

void Chronicle::forget_wait(const Wait& wait) {
  std::vector<Wait>& waits = waits_[visit_.agent];
  waits.erase(waits.begin() + (&wait - waits.data()));
}

// `named_at` is a trace point that names the node which tests the clause.
void Chronicle::begin_wait(size_t at, size_t named_at, std::string event) {
  if (const Wait* earlier = find_wait(at)) forget_wait(*earlier);
  const std::string_view clause = evidence_.text(at);
  // A layer tests the transitions of the state that it is in.
  const uint32_t node = evidence_[named_at].info->subject;
  const bool is_of_state = node < evidence_.tables().nodes.size() &&
                           evidence_.tables().nodes[node].kind == vm::NodeKind::layer &&
                           !clause.starts_with("override");
  const uint64_t tester = evidence_[named_at].frame;
  for (const Stacks::Live& live : stacks_.of(visit_.agent)) {
    const Frame& frame = *live.frame;
    if (is_of_state ? frame.kind == vm::NodeKind::state && frame.parent && frame.parent->id == tester
                    : frame.id == tester)
      return waits_[visit_.agent].push_back(
          {std::string(clause), evidence_.place(at), base_, live.frame, std::move(event), now_});
  }
}

void Chronicle::hold_event(size_t at) {
  Decision& event = *visit_.event;
  event.notes[*std::exchange(visit_.candidate, {})] = {Reason::Mark::yes, evidence_.text(at),
                                                       "held until the `commit` ends", evidence_.place(at)};
  event.place = evidence_.place(at);
  event.frame = evidence_[at].frame;
  visit_.takers.push_back(fmt::format("held for `{}`", evidence_.text(at)));
  if (const Wait* earlier = find_wait(at)) {
    event.notes.push_back(
        {.text = fmt::format("it takes the place of {}, held since {}", earlier->event, format_time(earlier->since)),
         .depth = 1});
  }
  begin_wait(at, at, event.title);
}

void Chronicle::give_up_event(size_t at) {
  const char* why = evidence_[at].argument == 1   ? "its time ran out"
                    : evidence_[at].argument == 2 ? "an entity that it names is gone"
                                                  : "the clause could not take it when the `commit` ended";
  const Wait* wait = find_wait(at);
  publish({.kind = Decision::Kind::held,
           .title = wait != nullptr ? fmt::format("gave up {}, held since {}", wait->event, format_time(wait->since))
                                    : "gave up a held event",
           .place = evidence_.place(at),
           .notes = {{Reason::Mark::no, evidence_.text(at), why, evidence_.place(at)}}});
  if (wait != nullptr) forget_wait(*wait);
}

// The condition has just been tested, and has turned true or false.
void Chronicle::time_condition(size_t at) {
  if (at == 0 || evidence_.kind(at - 1) != vm::TraceKind::tested) return;
  Decision decision{.kind = Decision::Kind::held, .frame = evidence_[at - 1].frame, .place = evidence_.place(at)};
  decision.notes = {evidence_.test(at - 1)};
  if (evidence_[at].argument == 1) {
    begin_wait(at, at - 1, "");
    decision.title = fmt::format("began to time `{}`", evidence_.text(at));
    publish(std::move(decision));
  } else if (const Wait* wait = find_wait(at)) {
    decision.title =
        fmt::format("stopped timing `{}`, which was true for {}", wait->clause, format_time(now_ - wait->since));
    if (!wait->has_fired) publish(std::move(decision));
    forget_wait(*wait);
  }
}

// The clause at `at` has fired. If it had been waiting, the decision says so.
void Chronicle::end_wait(size_t at, Decision& decision) {
  Wait* wait = find_wait(at);
  if (wait == nullptr) return;
  const std::string since = format_time(wait->since);
  const std::string length = format_time(now_ - wait->since);
  if (wait->event.empty()) {
    decision.notes.push_back({Reason::Mark::yes, "it has been true for " + length, "since " + since, wait->place});
    wait->has_fired = true;
    return;
  }
  decision.notes = {{Reason::Mark::yes, fmt::format("{} was held for {}", wait->event, length),
                     fmt::format("it came at {}, during a `commit`", since), wait->place}};
  forget_wait(*wait);
}

void Chronicle::end_waits_of(const Frame& frame) {
  const auto waits = waits_.find(frame.agent);
  if (waits == waits_.end()) return;
  for (const Wait& wait : waits->second) {
    if (wait.owner.get() != &frame || wait.event.empty()) continue;
    publish({.kind = Decision::Kind::held,
             .title = fmt::format("gave up {}, held since {}", wait.event, format_time(wait.since)),
             .place = wait.place,
             .notes = {{Reason::Mark::no, wait.clause, frame.label + " ended first", wait.place}}});
  }
  std::erase_if(waits->second, [&](const Wait& wait) { return wait.owner.get() == &frame; });
  if (waits->second.empty()) waits_.erase(waits);
}

std::vector<Reason> Chronicle::waits_of(ruse_entity agent, ruse_time now) const {
  std::vector<Reason> reasons;
  const auto waits = waits_.find(agent);
  if (waits == waits_.end()) return reasons;
  for (const Wait& wait : waits->second) {
    if (wait.has_fired) continue;
    const std::string length = format_time(now - wait.since);
    reasons.push_back({Reason::Mark::plain, wait.clause,
                       wait.event.empty() ? fmt::format("true for {} so far", length)
                                          : fmt::format("has held {} for {}", wait.event, length),
                       wait.place});
  }
  return reasons;
}

}  // namespace ruse::tools
