#include "tools/why/chronicle.h"

#include <fmt/format.h>

#include "tools/timeline/wording.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {

void Chronicle::catch_up(Simulation& simulation, Jump jump) {
  const char* why = jump == Jump::start    ? "the world started afresh"
                    : jump == Jump::reload ? "its code was changed"
                                           : "the game loaded a save";
  visit_ = {};
  held_.clear();
  evidence_.attach(simulation);
  const bool is_new_program =
      std::exchange(program_, simulation.program()) != simulation.program() || jump != Jump::load;
  if (is_new_program) find_deciding_sites();
  evidence_.keys().catch_up(simulation, is_new_program, jump != Jump::reload);
  const uint64_t known = stacks_.last_id();
  for (const std::shared_ptr<Frame>& frame : stacks_.catch_up(simulation, evidence_)) {
    frame->outcome = RUSE_OUTCOME_ABORTED;
    frame->end = now_;
    frame->ending = why;
    news_.ended.push_back(frame);
  }
  const ruse_time now = ruse_world_now(simulation.world());
  for (auto& [agent, waits] : waits_) {
    std::erase_if(waits, [&](const Wait& wait) { return wait.owner->outcome || wait.since > now; });
    for (Wait& wait : waits) wait.may_have_moved = true;
  }
  for (const ruse_entity agent : simulation.agents()) {
    for (const Stacks::Live& live : stacks_.of(agent)) {
      if (live.frame->id > known) news_.started.push_back(live.frame);
      if (jump == Jump::load)
        std::erase_if(live.frame->memories, [&](const Frame::Memory& memory) { return memory.time > now; });
      for (Frame::Memory& memory : live.frame->memories) memory.may_have_moved |= is_new_program;
    }
  }
}

Chronicle::News Chronicle::take_news() {
  visit_.first_started = visit_.first_ended = visit_.first_decision = visit_.left_out = 0;
  visit_.gap = nullptr;
  return std::exchange(news_, {});
}

void Chronicle::visit(ruse_entity agent) {
  if (agent == visit_.agent) return;
  settle_event();
  visit_ = {.agent = agent,
            .first_started = news_.started.size(),
            .first_ended = news_.ended.size(),
            .first_decision = news_.decisions.size()};
  evidence_.begin_visit(agent);
}

void Chronicle::hear_of(Simulation& simulation, ruse_entity agent) {
  visit(agent);
  bound_news();
  now_ = ruse_world_now(simulation.world());
  tick_ = ruse_world_tick_count(simulation.world());
}

std::shared_ptr<Decision> Chronicle::make(Decision decision) const {
  decision.agent = visit_.agent;
  decision.time = now_;
  return std::make_shared<Decision>(std::move(decision));
}

std::shared_ptr<Decision> Chronicle::publish(Decision decision) {
  std::shared_ptr<Decision> shared = make(std::move(decision));
  news_.decisions.push_back(shared);
  return shared;
}

void Chronicle::on_trace(Simulation& simulation, const Trace& trace) {
  const uint8_t* bytes = vm::bytes_of(simulation.world(), trace.agent);
  if (bytes == nullptr) return;
  hear_of(simulation, trace.agent);
  const vm::TraceKind kind = trace.info.kind;
  // Meaningful only for the trace points that point to their frame.
  const size_t base = reinterpret_cast<uintptr_t>(trace.values) - reinterpret_cast<uintptr_t>(bytes);
  const std::shared_ptr<Frame> frame =
      vm::names_its_node(kind) ? stacks_.around(trace.agent, trace.info.subject, base) : nullptr;
  bound_evidence(kind);
  if (note_call_or_key(trace, frame)) return;
  const size_t at = evidence_.size();
  base_ = base;
  evidence_.add(trace, frame ? frame->id : 0);

  switch (kind) {
    case vm::TraceKind::started: return start_frame(simulation, trace, base);
    case vm::TraceKind::ended: return end_frame(trace, base);
    case vm::TraceKind::ending: return note_ending(at, frame.get());
    case vm::TraceKind::calling:
      visit_.stepping = at;
      visit_.stepper = frame;
      return;
    case vm::TraceKind::choosing:
      if (frame) frame->has_chosen = true;
      return visit_.choosing.push_back(at);
    case vm::TraceKind::chose:
    case vm::TraceKind::chose_best: return note_choice();
    case vm::TraceKind::planning: visit_.planning = at; return;
    case vm::TraceKind::settled:
      if (trace.argument == 0) settle_event();
      if (trace.argument == 1) note_plan();
      return;
    case vm::TraceKind::considering: return note_candidate(at);
    case vm::TraceKind::tested:
      if (frame) remember_test(at, *frame);
      note_test(at);
      // A `choose` needs all of its trace points, but for those inside the calls that it makes.
      evidence_.trim_call(visit_.choosing.empty() ? 0 : visit_.choosing.back() + 1);
      return;
    case vm::TraceKind::clause_ran: return note_clause(at);
    case vm::TraceKind::transition: return note_transition(at);
    case vm::TraceKind::dropped: return trace.argument == 0 ? note_obstacle(at) : give_up_event(at);
    case vm::TraceKind::passed_over: return trace.argument == 0 ? note_obstacle(at) : time_condition(at);
    case vm::TraceKind::held_off:
    case vm::TraceKind::stopped: return note_obstacle(at);
    default: return;
  }
}

bool Chronicle::note_call_or_key(const Trace& trace, const SharedFrame& frame) {
  // A function has no frame of its own, so it acts for the frame that has called it.
  const bool is_in_function = trace.info.subject == vm::no_index;
  switch (trace.info.kind) {
    case vm::TraceKind::entered:
      if (!is_in_function) visit_.caller = frame;
      evidence_.enter_call();
      return true;
    case vm::TraceKind::returned: evidence_.leave_call(trace); return true;
    case vm::TraceKind::key_read: evidence_.add_key_read(trace); return true;
    case vm::TraceKind::key_written:
      evidence_.keys().note_write(trace.agent, trace.info, is_in_function ? visit_.caller : frame,
                                  evidence_.locate(trace.info.position));
      return true;
    default: return false;
  }
}

void Chronicle::note_choice() {
  if (visit_.choosing.empty()) return;
  visit_.starter = publish(explain_choice(evidence_, visit_.choosing.back()));
  visit_.choosing.pop_back();
}

void Chronicle::note_plan() {
  if (!visit_.planning) return;
  visit_.cutter = visit_.plans.emplace_back(publish(explain_plan(evidence_, *visit_.planning)));
  visit_.planning.reset();
  visit_.starter = nullptr;
  visit_.ending = nullptr;
}

void Chronicle::on_print(Simulation& simulation, ruse_entity agent, std::string_view text) {
  if (agent == RUSE_NO_ENTITY) return;
  hear_of(simulation, agent);
  publish({.kind = Decision::Kind::print, .title = fmt::format("says \"{}\"", text)});
}

void Chronicle::on_script_spawn(Simulation& /*simulation*/, const ruse_script_spawn& spawn) {
  spawns_.push_back(spawn);
  evidence_.keys().note_spawn(spawn, evidence_.locate(spawn.position));
}

// The entity's frames have just been aborted.
void Chronicle::on_script_destroy(Simulation& simulation, ruse_entity entity, ruse_entity destroyer) {
  hear_of(simulation, entity);
  for (const std::shared_ptr<Frame>& frame : std::exchange(visit_.unexplained, {})) {
    frame->ending =
        entity == destroyer ? "the agent destroyed itself" : simulation.name_of(destroyer) + " destroyed the agent";
  }
  hear_of(simulation, destroyer);
  publish({.kind = Decision::Kind::news, .title = describe_destruction(simulation, entity, destroyer)});
}

void Chronicle::after_tick(Simulation& simulation) {
  for (const ruse_script_spawn& spawn : std::exchange(spawns_, {})) {
    hear_of(simulation, spawn.spawner);
    publish({.kind = Decision::Kind::news,
             .title = describe_spawn(simulation, spawn.agent),
             .place = evidence_.locate(spawn.position)});
  }
  visit(RUSE_NO_ENTITY);
  evidence_.keys().after_tick();
}

void Chronicle::on_fault(Simulation& simulation, const ruse_fault& fault) {
  if (fault.agent == RUSE_NO_ENTITY) return;
  hear_of(simulation, fault.agent);
  evidence_.abandon_calls();
  const SharedDecision decision = publish({.kind = Decision::Kind::fault,
                                           .title = fmt::format("fault: {}", fault.message),
                                           .place = evidence_.locate(fault.position)});
  if (fault.in_cleanup) return;
  visit_.cutter = decision;
  for (const std::shared_ptr<Frame>& frame : visit_.unexplained) explain_end(*frame);
}

}  // namespace ruse::tools
