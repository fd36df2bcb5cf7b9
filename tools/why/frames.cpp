// Why frames start, and why they end.
#include <fmt/format.h>

#include "tools/timeline/labels.h"
#include "tools/why/chronicle.h"

namespace ruse::tools {

void Chronicle::start_frame(const Simulation& simulation, const Trace& trace, size_t base) {
  const Tables& tables = evidence_.tables();
  const vm::NodeInfo& node = tables.nodes[trace.info.subject];
  Frame& frame = stacks_.start(trace.agent, trace.info.subject, base);
  frame.kind = node.kind;
  frame.label = frame.call = label_of_start(simulation, trace);
  frame.declared = evidence_.locate(node.position);
  frame.start = now_;
  frame.is_deciding = node.kind == vm::NodeKind::block && is_deciding_step(node.position);
  if (const std::optional<size_t> step = std::exchange(visit_.stepping, {}); step && vm::is_behaviour(node.kind)) {
    frame.parent = visit_.stepper;
    frame.step = evidence_.place(*step);
    const vm::TraceInfo& call = *evidence_[*step].info;
    frame.is_deciding = is_deciding_step(call.position);
    frame.has_library_step = is_in_library(tables, call.position);
    frame.label = label_as_written(simulation, trace, call);
  }
  frame.cause = cause_of(frame);
  news_.started.push_back(stacks_.of(trace.agent).back().frame);

  visit_.quiet_since = evidence_.size();
  visit_.cutter = visit_.ending = nullptr;
  visit_.last_ended = nullptr;
}

SharedDecision Chronicle::cause_of(const Frame& frame) {
  const uint64_t parent = frame.parent ? frame.parent->id : 0;
  if (const std::shared_ptr<Decision>& starter = visit_.starter) {
    const bool is_meant = starter->kind == Decision::Kind::transition ? frame.kind == vm::NodeKind::state
                          : starter->kind == Decision::Kind::choice   ? starter->frame == parent
                                                                      : frame.kind == vm::NodeKind::interrupt;
    if (is_meant) return std::exchange(visit_.starter, nullptr);
  }
  for (auto plan = visit_.plans.rbegin(); plan != visit_.plans.rend(); ++plan) {
    if ((*plan)->frame == parent && frame.kind != vm::NodeKind::interrupt) return *plan;
  }
  if (frame.kind > vm::NodeKind::block) return nullptr;
  std::vector<Reason> tests = evidence_.tests(visit_.quiet_since, parent);
  if (tests.empty()) return nullptr;
  return make({.kind = Decision::Kind::step,
               .frame = parent,
               .title = "came to " + frame.label,
               .place = frame.step,
               .notes = std::move(tests)});
}

void Chronicle::note_ending(size_t at, Frame* in) {
  if (visit_.planning) return;
  const uint64_t frame = evidence_[at].frame;
  const bool is_of_steps = evidence_[at].argument == 1;
  Decision ending{.kind = Decision::Kind::ending, .frame = frame, .title = evidence_.text(at)};
  ending.place = evidence_.place(at);
  if (std::string values = is_of_steps ? evidence_.values_read(at) : ""; !values.empty()) {
    ending.notes.push_back(
        {Reason::Mark::plain, ending.title, std::move(values), ending.place, 0, evidence_.causes(at)});
  } else if (!is_of_steps) {
    ending.notes = evidence_.tests(visit_.quiet_since, frame);
    if (in != nullptr) recall(at, *in, ending);
  }
  // A step that a limit refuses never starts, and so has no frame to tell of its end.
  if (is_of_steps && in != nullptr && is_deciding_step(evidence_[at].info->position)) {
    add_memory(*in, "", ending.place,
               {Reason::Mark::plain, "the step could not go on: " + ending.title, evidence_.values_read(at),
                ending.place, 0, evidence_.causes(at)});
  }
  visit_.ending_is_of_steps = is_of_steps;
  visit_.cutter = visit_.ending = make(std::move(ending));
  // It is the choice that says why no option could be drawn.
  const SharedDecision choice = visit_.starter;
  if (choice && choice->kind == Decision::Kind::choice && choice->place == visit_.ending->place && choice->total == 0)
    visit_.ending = choice;
}

void Chronicle::end_frame(const Trace& trace, size_t base) {
  const std::shared_ptr<Frame> frame = stacks_.end(trace.agent, trace.info.subject, base);
  if (!frame) return;
  frame->outcome = static_cast<ruse_outcome>(trace.argument & 3);
  frame->end = now_;
  explain_end(*frame);
  remember_step(*frame);
  if (frame->outcome == RUSE_OUTCOME_ABORTED && !frame->end_cause) visit_.unexplained.push_back(frame);
  news_.ended.push_back(frame);
  end_waits_of(*frame);
  visit_.quiet_since = evidence_.size();
  if (frame->outcome != RUSE_OUTCOME_ABORTED) visit_.last_ended = frame;
}

void Chronicle::explain_end(Frame& frame) const {
  const auto give = [&](std::string text, SharedDecision cause) {
    frame.ending = std::move(text);
    frame.end_cause = std::move(cause);
  };
  const SharedDecision& cutter = visit_.cutter;
  if (frame.outcome == RUSE_OUTCOME_ABORTED || frame.outcome == RUSE_OUTCOME_TIMEOUT) {
    if (!cutter) return give("the game destroyed the agent, or assigned it another behaviour", nullptr);
    if (cutter->kind == Decision::Kind::plan) return give("the next plan left it out", cutter);
    return give("cut short by `" + cutter->title + "`", cutter);
  }
  if (frame.kind == vm::NodeKind::state || (frame.kind == vm::NodeKind::machine && !visit_.ending))
    return cutter ? give("by `" + cutter->title + "`", cutter) : give("its layer ended", nullptr);

  // A goal or a machine may be ended from one of its parts.
  const SharedDecision& ending = visit_.ending;
  const bool has_parts = frame.kind >= vm::NodeKind::goal && frame.kind <= vm::NodeKind::controller;
  const bool is_own = ending && (ending->frame == frame.id || has_parts);
  if (is_own && ending->title.starts_with("the game has refused")) return give(ending->title, ending);
  if (is_own && !visit_.ending_is_of_steps)
    return give(
        ending->kind == Decision::Kind::choice ? "it " + ending->title : "by `" + ending->title + "`" + ending->since,
        ending);

  const bool has_failed = frame.outcome == RUSE_OUTCOME_FAILURE;
  const SharedFrame& step = visit_.last_ended;
  if (has_failed && step && step->parent.get() == &frame && step->outcome != RUSE_OUTCOME_SUCCESS) {
    const char* how = step->outcome == RUSE_OUTCOME_TIMEOUT ? "timed out" : "failed";
    return give(fmt::format("its step {} {}", step->label, how), step->end_cause);
  }
  if (has_failed && is_own) return give("its step could not go on: " + ending->title, ending);
  if (frame.kind == vm::NodeKind::extern_action) return give("the game, or its stand-in, said so", nullptr);
  give(has_failed ? "one of its steps failed" : "it came to its end", nullptr);
}

}  // namespace ruse::tools
