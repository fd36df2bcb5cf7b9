// What led to a `fail`.
//
// The compiler says which conditions can lead to each `fail`. A frame remembers how it last tested those, and how its
// `try` steps ended, since it may wait before it comes to the `fail`.
#include <fmt/format.h>

#include <algorithm>

#include "tools/why/chronicle.h"

namespace ruse::tools {

Chronicle::Site Chronicle::site_of(uint32_t position, uint32_t text) const {
  const Tables& tables = evidence_.tables();
  const vm::Position& at = tables.positions[position];
  return {at.file, at.line, text_of(tables, text)};
}

void Chronicle::find_deciding_sites() {
  deciding_sites_.clear();
  for (const vm::TraceInfo& trace : evidence_.tables().traces) {
    if (trace.kind == vm::TraceKind::decided_by) deciding_sites_.emplace(site_of(trace.position, trace.text));
  }
}

// The step on a line, if a condition reads its result.
bool Chronicle::is_deciding_step(uint32_t position) const {
  const vm::Position& at = evidence_.tables().positions[position];
  return deciding_sites_.contains(Site{at.file, at.line, ""});
}

void Chronicle::add_memory(Frame& frame, std::string test, Place place, Reason reason) {
  Frame::Memory memory{std::move(test), place, std::move(reason), now_, ++memories_made_};
  std::erase_if(frame.memories, [&](const Frame::Memory& old) {
    return old.test == memory.test && (old.place == place || old.may_have_moved);
  });
  frame.memories.push_back(std::move(memory));
}

void Chronicle::remember_test(size_t at, Frame& frame) {
  if (deciding_sites_.contains(site_of(evidence_[at].info->position, evidence_[at].info->text)))
    add_memory(frame, evidence_.text(at), evidence_.place(at), evidence_.test(at));
}

void Chronicle::remember_step(const Frame& step) {
  if (!step.is_deciding || !step.parent || !step.outcome) return;
  const Place place = step.step.line != 0 ? step.step : step.declared;
  Reason reason{.mark = step.outcome == RUSE_OUTCOME_SUCCESS ? Reason::Mark::yes : Reason::Mark::no,
                .text = fmt::format("{} {}: {}", step.label, verb_of(*step.outcome), step.ending),
                .place = step.end_cause ? step.end_cause->place : place};
  if (step.end_cause) reason.causes = step.end_cause->notes;
  add_memory(*std::const_pointer_cast<Frame>(step.parent), "", place, std::move(reason));
}

// The `ending` at `at` follows a `decided_by` for each condition that can lead to it.
void Chronicle::recall(size_t at, const Frame& frame, Decision& ending) const {
  size_t first = at;
  while (first > 0 && evidence_.kind(first - 1) == vm::TraceKind::decided_by) --first;
  std::vector<Reason> tests;
  uint64_t latest = 0;
  bool has_test = false;  // for the steps that follow it
  for (size_t decider = first; decider < at; ++decider) {
    const std::string_view test = evidence_.text(decider);
    const auto memory = std::ranges::find_if(frame.memories, [&](const Frame::Memory& each) {
      return each.test == test && (each.place == evidence_.place(decider) || (each.may_have_moved && !test.empty()));
    });
    // A test that is older than one before it in the code is from an earlier turn of a loop.
    if (!test.empty()) has_test = memory != frame.memories.end() && memory->number > latest;
    if (!has_test || memory == frame.memories.end()) continue;
    Reason reason = memory->reason;
    if (memory->time != now_)
      reason.detail += fmt::format("{}{} earlier", reason.detail.empty() ? "" : "; ", format_time(now_ - memory->time));
    if (!test.empty()) latest = memory->number;
    (test.empty() ? tests.back().causes : tests).push_back(std::move(reason));
  }
  if (tests.empty()) return;
  if (const Reason& last = tests.back(); ending.title == "fail") {
    ending.since = last.mark == Reason::Mark::plain
                       ? fmt::format(", after `{}`", last.text)
                       : fmt::format(", since `{}` was {}", last.text, last.mark == Reason::Mark::yes);
  }
  ending.notes = std::move(tests);
}

}  // namespace ruse::tools
