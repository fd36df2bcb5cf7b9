// Which clause took an event or why none did, and why interrupts and transitions fired.
#include <fmt/format.h>

#include <algorithm>

#include "tools/common/text.h"
#include "tools/simulation/choice.h"
#include "tools/why/chronicle.h"

namespace ruse::tools {

void Chronicle::on_event(Simulation& simulation, ruse_entity agent, ruse_event event, const uint8_t* fields) {
  hear_of(simulation, agent);
  settle_event();
  const Tables& tables = simulation.tables();
  const vm::EventInfo& info = tables.events[event];
  visit_.event = publish({.kind = Decision::Kind::event,
                          .title = shown_name(tables, info) + evidence_.show_fields(info.fields_type, fields)});
  ruse_agent_info about;
  if (!ruse_agent_describe(simulation.world(), agent, &about)) return;
  const vm::AgentInfo& type = tables.agents[about.type];
  const vm::View<uint32_t> awaited = tables.indices[type.events];
  if (std::find(awaited.begin(), awaited.end(), event) != awaited.end()) return;
  visit_.event->notes.push_back(
      {Reason::Mark::no, fmt::format("nothing in {} listens for it", shown_name(tables, type))});
  settle_event();
}

void Chronicle::settle_event() {
  const std::shared_ptr<Decision> event = std::exchange(visit_.event, nullptr);
  if (!event) return;
  const std::vector<std::string> takers = std::exchange(visit_.takers, {});
  const char* untaken = std::exchange(visit_.is_dropped, false) ? "dropped during a `commit`" : "no clause took it";
  event->title += ": " + (takers.empty() ? untaken : joined(takers, "; "));
  if (event->notes.empty()) event->notes.push_back({Reason::Mark::no, "nothing that was running listens for it"});
  if (event->place.line == 0) event->place = event->notes.front().place;
  visit_.candidate.reset();
}

void Chronicle::note_candidate(size_t at) {
  if (!visit_.event) return;
  visit_.candidate = visit_.event->notes.size();
  visit_.event->notes.push_back({Reason::Mark::no, evidence_.text(at), "", evidence_.place(at)});
}

// The first test after a candidate is its guard.
void Chronicle::note_test(size_t at) {
  if (!visit_.event || !visit_.candidate || !visit_.choosing.empty()) return;
  if (evidence_[at].info->subject == vm::no_index) return;  // it is in a function
  Reason guard = evidence_.test(at);
  guard.depth = 1;
  if (guard.mark == Reason::Mark::no) visit_.candidate.reset();
  visit_.event->notes.push_back(std::move(guard));
}

bool Chronicle::take_event(size_t at) {
  const std::optional<size_t> candidate = std::exchange(visit_.candidate, {});
  if (!visit_.event || !candidate) return false;
  Reason& clause = visit_.event->notes[*candidate];
  clause.mark = Reason::Mark::yes;
  visit_.event->is_taken = true;
  visit_.takers.push_back(clause.text = evidence_.text(at));
  visit_.event->place = clause.place;
  visit_.event->frame = evidence_[at].frame;
  if (const Wait* earlier = find_wait(at)) forget_wait(*earlier);
  return true;
}

void Chronicle::note_clause(size_t at) {
  visit_.ending = nullptr;
  if (take_event(at)) {
    visit_.cutter = visit_.starter = visit_.event;
    return;
  }
  Decision interrupt{.kind = Decision::Kind::interrupt, .frame = evidence_[at].frame, .title = evidence_.text(at)};
  interrupt.place = evidence_.place(at);
  for (Reason& test : evidence_.tests(0, interrupt.frame)) {
    if (test.mark != Reason::Mark::yes || interrupt.title.find(test.text) == std::string::npos) continue;
    // `let t = target and c` is tested in two parts.
    if (interrupt.notes.size() != 1 || !interrupt.notes[0].text.starts_with("let ") || test.text.starts_with("let "))
      interrupt.notes.clear();
    interrupt.notes.push_back(std::move(test));
  }
  end_wait(at, interrupt);
  visit_.cutter = visit_.starter = publish(std::move(interrupt));
}

void Chronicle::note_transition(size_t at) {
  const char* target = text_of(evidence_.tables(), evidence_[at].info->subject);
  Decision transition;
  const bool is_drawn = at > 0 && is_choice(evidence_.kind(at - 1));
  if (is_drawn && visit_.starter) transition = *visit_.starter;
  if (const size_t first = visit_.candidate.value_or(0); take_event(at)) {
    const std::vector<Reason>& clause = visit_.event->notes;
    transition.notes.insert(transition.notes.begin(), clause.begin() + static_cast<ptrdiff_t>(first), clause.end());
  } else {
    // The layer is the last to have tested anything, but for an `after`.
    size_t last = at;
    while (last > visit_.quiet_since && evidence_.kind(last) != vm::TraceKind::tested) --last;
    if (evidence_.kind(last) == vm::TraceKind::tested) {
      transition.frame = evidence_[last].frame;
      transition.notes = evidence_.tests(visit_.quiet_since, transition.frame);
    }
  }
  transition.kind = Decision::Kind::transition;
  const std::string head = evidence_.text(at);
  transition.title =
      is_drawn ? fmt::format("{} -> {}", trimmed(std::string_view(head).substr(0, head.rfind("->"))), target) : head;
  transition.place = evidence_.place(at);
  end_wait(at, transition);
  visit_.cutter = visit_.starter = publish(std::move(transition));
  visit_.ending = nullptr;
}

void Chronicle::note_obstacle(size_t at) {
  if (visit_.planning || !visit_.choosing.empty()) return;
  const std::string text = evidence_.text(at);
  const vm::TraceKind kind = evidence_.kind(at);
  Reason note{Reason::Mark::no, text, "", evidence_.place(at)};
  if (kind == vm::TraceKind::held_off && visit_.event && visit_.candidate) return hold_event(at);
  if (kind == vm::TraceKind::held_off) note.detail = "held off by a `commit`";
  if (kind == vm::TraceKind::dropped) note.detail = "dropped during a `commit`, since the clause is not `held`";
  if (kind == vm::TraceKind::stopped) note = {Reason::Mark::plain, text, "no frame further out gets it", note.place, 1};
  if (visit_.event) {
    visit_.candidate.reset();
    visit_.is_dropped = visit_.is_dropped || kind == vm::TraceKind::dropped;
    return visit_.event->notes.push_back(std::move(note));
  }
  // That an event is held was told when it came.
  if (const Wait* wait = find_wait(at); wait != nullptr && !wait->event.empty()) return;
  const auto [entry, is_new] =
      held_.try_emplace({visit_.agent, note.place.file, note.place.line, std::string(text)}, tick_);
  if (std::exchange(entry->second, tick_) + 1 >= tick_ && !is_new) return;
  publish({.kind = Decision::Kind::held,
           .frame = evidence_[at].frame,
           .title = kind == vm::TraceKind::held_off ? fmt::format("a `commit` holds off `{}`", text)
                                                    : "a transition waits: " + text,
           .place = note.place});
}

}  // namespace ruse::tools
