#include "vm/runtime/reload/migration.h"

#include "vm/runtime/program/signatures.h"
#include "vm/runtime/reload/report.h"
#include "vm/runtime/state/sightings.h"
#include "vm/runtime/world/requests.h"

namespace ruse::vm {

bool Migration::prepare(uint32_t agents) {
  // Every agent may clean up at once. It can ask for more than this, but then the allocator may refuse.
  constexpr uint64_t requests_for_cleanup = 4;
  const uint64_t requests = from_.mail_room(agents) / from_.request_room() + agents * requests_for_cleanup;
  uint64_t events = requests * to_.request_room() + to_.mail_room(uint64_t{to_.state.agent_count} + agents);
  from_.state.inbox.for_each([&](const Envelope&) { events += to_.request_room(); });
  // With no agents to move, only shared keys are asked for.
  return matching_.prepare() && conversion_.prepare() && keys_.prepare(agents) &&
         (agents == 0 || frames_.prepare(agents)) &&
         from_.outbox.mail.reserve(requests * from_.request_room(), Growth::exact) &&
         to_.state.inbox.reserve_more(events);
}

ruse_status Migration::prepare_world(ruse_error* error) {
  const State& before = from_.state;
  State& after = to_.state;
  if (!prepare(before.agent_count)) return fail_for_memory(error);
  uint64_t blocks = before.teams.rows.size();
  for (const Population& population : before.populations) {
    const uint32_t type = new_type(population.type);
    if (type == no_index) continue;
    RUSE_TRY(to_.check_slots(type, population.size(), error));
    const auto reserved = static_cast<uint32_t>(population.periods.capacity());
    if (!to_.reserve_slots(type, reserved, population.counts.in_teams != 0, Growth::exact))
      return fail_for_memory(error);
    if (to_.program.has_shared_keys(type)) blocks += population.counts.live;
  }
  const bool reserved = after.entities.reserve(before.entities.generations.capacity(), Growth::exact) &&
                        after.entities.user_data.reserve(before.entities.user_data.size()) &&
                        after.teams.reserve(blocks, Growth::exact) &&
                        after.teams.by_number.reserve(before.teams.by_number.size()) && to_.reserve_for_slots() &&
                        to_.bound_senses.reserve_more(from_.bound_senses.size()) &&
                        after.reserve_clocks(before.agent_clocks.size());
  return reserved ? RUSE_OK : fail_for_memory(error);
}

void Migration::carry_bound_senses() {
  for (BoundSense sense : from_.bound_senses) {
    const uint32_t old_type = old_.keys[sense.key].type;
    sense.type = new_type(sense.type);
    sense.key = new_key(sense.key);
    if (sense.type == no_index || sense.key == no_index) {
      ++to_.host.counts.dropped;
      continue;
    }
    const KeyInfo& key = new_.keys[sense.key];
    if (key.kind != KeyKind::sense || !same_layout(from_.program, old_type, to_.program, key.type)) continue;
    to_.bound_senses.add(sense);
    to_.refresh_view(sense.type);
  }
}

void Migration::abort_changed(const Agent& agent) {
  if (new_type(agent.type()) != no_index) return frames_.abort_changed(agent);
  report_agent(agent, RUSE_CHANGE_DROPPED);
  from_.workers[0].unwind(agent);
}

void Migration::report_agent(const Agent& agent, ruse_change_kind kind) const {
  report_change(from_.host, kind, RUSE_SUBJECT_AGENT, agent.self(),
                name_in_report(from_.program, agent.population->info));
}

void Migration::copy_agent(const Agent& from, const Agent& to) {
  std::memcpy(to.bytes(), from.bytes(), agent_header_size);
  to.flags() = from.flags();
  to.population->set_period(to.slot, from.population->periods[from.slot]);
  note_seen_by_team(to_.state, to);
  keys_.copy(from, to);
  frames_.copy(from, to);
  if (is_identical_ && is_whole_world_) copy_exactly(from, to);
  // The patch may be the fix, and so may whatever the game did before a reload.
  const bool is_patch_or_reload = !is_identical_ || is_whole_world_;
  if (!to.has(SlotFlag::faulted) || !is_patch_or_reload || to_.host.keeps_faults || matching_.as_version_1) return;
  restart_agent(to);
  report_agent(from, RUSE_CHANGE_RESTARTED);
}

// Converting a value to its own type may still change bytes that nothing reads, and the state hash covers those.
void Migration::copy_exactly(const Agent& from, const Agent& to) {
  std::memcpy(to.bytes(), from.bytes(), from.population->info.size);
  from_.state.dormant.for_each(from.type(), from.slot, [&](DormantKeys::Entry& entry) {
    DormantKeys::Entry* counterpart = to_.state.dormant.find(to.type(), to.slot, entry.key);
    if (counterpart != nullptr) copy_bytes(counterpart->value(), entry.value(), to_.program.key_size(entry.key));
  });
}

void Migration::copy_events() {
  uint8_t* fields = to_.workers[0].value();
  from_.state.inbox.for_each([&](Envelope& envelope) {
    Request request = envelope.request;
    const char* name = name_in_report(from_.program, old_.events[request.subject]);
    const Loss loss = translate(request, envelope.payload(), fields);
    const bool kept = loss != Loss::type;
    if (kept) to_.state.inbox.add(request, fields, payload_size(to_.program, request));
    report_change(from_.host, kept ? RUSE_CHANGE_KEPT : RUSE_CHANGE_DROPPED, RUSE_SUBJECT_EVENT, request.target, name);
    if (kept && loss != Loss::none)
      report_change(from_.host, RUSE_CHANGE_DROPPED, RUSE_SUBJECT_PART, request.target, name);
  });
}

void Migration::move_world(Phase phase) {
  State& before = from_.state;
  State& after = to_.state;
  const InPhase cleaning(from_.host, phase);
  is_whole_world_ = true;
  before.for_each_agent([&](const Agent& agent) { abort_changed(agent); });

  // The game's strings keep their numbers, unless one of them has become a literal.
  for (uint32_t rank = 0; rank < before.strings.count(); ++rank) {
    after.strings.intern(to_.program, before.strings.text_at(rank), before.strings.number_at(rank));
    after.strings.settle();
  }
  // The game may hold the number of a literal that is gone.
  for (uint32_t string = 0; !old_.literal_numbers.empty() && string < old_.strings.size(); ++string) {
    if (!from_.program.is_literal(string)) continue;
    after.strings.intern(to_.program, from_.program.strings()[string], from_.program.literal_number(string));
  }
  after.agent_clocks.assign(before.agent_clocks);
  after.clock = before.clock;
  after.entities.assign(before.entities);
  keys_.copy_world_senses();
  // A team's new keys start as its first agent would start them.
  before.for_each_agent([&](const Agent& agent) {
    const int32_t team = before.teams.rows[agent.team()].number;
    const uint32_t type = team != RUSE_NO_TEAM ? new_type(agent.type()) : no_index;
    if (type != no_index) after.teams.open(team, to_.program.new_team(type));
  });
  for (const uint32_t block : before.teams.by_number) {
    const uint32_t counterpart = after.teams.open(before.teams.rows[block].number, to_.program.new_team());
    after.teams.rows[counterpart].has_moved_in = before.teams.rows[block].has_moved_in;
    copy_team(block, counterpart);
  }
  before.for_each_agent([&](const Agent& agent) {
    Place& place = after.entities.places[index_of(agent.self())];
    const uint32_t type = new_type(agent.type());
    place = no_mind;
    if (type == no_index) return;
    const int32_t team = before.teams.rows[agent.team()].number;
    const Agent moved = after.add_agent(type, agent.slot, team);
    place = after.place_of(moved);
    if (team == RUSE_NO_TEAM && moved.team() != Teams::spare) copy_team(agent.team(), moved.team());
    copy_agent(agent, moved);
  });
  copy_events();
}

Loss Migration::translate(Request& request, const uint8_t* payload, uint8_t* result) {
  const uint32_t subject = request.subject;
  switch (request.kind) {
    case RequestKind::post:
    case RequestKind::post_to_team: {
      const uint32_t event = request.subject = matching_.new_event(subject);
      if (event == no_index) return Loss::type;
      // An event about a member that is gone must not pass for one about another.
      const Loss loss =
          conversion_.convert(old_.events[subject].fields_type, payload, new_.events[event].fields_type, result, event);
      return loss <= Loss::items ? loss : Loss::type;
    }
    case RequestKind::write:
    case RequestKind::write_world: {
      const uint32_t key = request.subject = new_key(subject);
      if (key == no_index || (new_.keys[key].kind == KeyKind::world) != (request.kind == RequestKind::write_world))
        return Loss::type;
      const Loss loss = conversion_.convert(old_.keys[subject].type, payload, new_.keys[key].type, result);
      return has_result(loss) ? loss : Loss::type;
    }
    case RequestKind::spawn: request.subject = new_type(subject); return Loss::none;
    // Cleanup cannot wait, so only forged code spawns in it.
    case RequestKind::script_spawn: return Loss::type;
    case RequestKind::assign: {
      const Agent before = from_.state.find_agent(request.target);
      if (!before || !to_.state.find_agent(request.target)) return Loss::type;
      const Assignment assignment =
          frames_.new_assignment(before.type(), {subject, static_cast<uint32_t>(request.argument)});
      request.subject = assignment.stack;
      request.argument = static_cast<int32_t>(assignment.behaviour);
      return assignment.stack != no_index ? Loss::none : Loss::type;
    }
    default: return Loss::none;
  }
}

void Migration::apply_requests() {
  const InPhase calling(to_.host, Phase::calling);
  frames_.start_actions();
  uint8_t* payload = to_.workers[0].value();
  from_.outbox.mail.for_each([&](Envelope& envelope) {
    Request request = envelope.request;
    // These payloads have no type in the old program that says how to convert them.
    if (request.kind == RequestKind::set_result || request.kind == RequestKind::script_destroy ||
        request.kind == RequestKind::fault)
      return apply_deferred(to_, request, envelope.payload());
    if (translate(request, envelope.payload(), payload) != Loss::type) return apply_deferred(to_, request, payload);
    ++to_.host.counts.dropped;
  });
  drain_outbox(to_);
}

}  // namespace ruse::vm
