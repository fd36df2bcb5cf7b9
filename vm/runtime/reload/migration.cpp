#include "vm/runtime/reload/migration.h"

#include "vm/runtime/program/signatures.h"
#include "vm/runtime/world/requests.h"

namespace ruse::vm {

// A timer has its behaviour's name, which a key may have too.
uint32_t Migration::find_key(uint32_t old_key) const {
  const KeyInfo& before = old_.keys[old_key];
  const auto is_twin = [&](const KeyInfo& after) {
    return after.name == conversion_.name(before.name) &&
           (after.kind == KeyKind::timer) == (before.kind == KeyKind::timer);
  };
  if (old_key < new_.keys.size() && is_twin(new_.keys[old_key])) return old_key;
  const KeyInfo* found = std::find_if(new_.keys.begin(), new_.keys.end(), is_twin);
  return found != new_.keys.end() ? static_cast<uint32_t>(found - new_.keys.begin()) : no_index;
}

bool Migration::prepare(uint32_t agents) {
  // Every agent may clean up at once, which no tick asks of the world.
  constexpr uint64_t cells_for_cleanup = 4;
  extra_cells_ = agents * cells_for_cleanup;
  const uint64_t requests = from_.outbox_cells(agents) + extra_cells_;
  const uint64_t events =
      from_.state.inbox.size() + requests + to_.outbox_cells(uint64_t{to_.state.agent_count} + agents);
  if (!conversion_.prepare() || !frames_.prepare() || !new_keys_.fill(old_.keys.size()) ||
      !old_keys_.fill(new_.keys.size()) || !from_.outbox.widen(requests, Growth::exact) ||
      !to_.reserve_events(events)) {
    return false;
  }
  for (uint32_t& key : old_keys_) key = no_index;
  for (uint32_t key = 0; key < new_keys_.size(); ++key) {
    new_keys_[key] = find_key(key);
    if (new_keys_[key] != no_index) old_keys_[new_keys_[key]] = key;
  }
  return true;
}

ruse_status Migration::prepare_world(ruse_error* error) {
  const State& before = from_.state;
  State& after = to_.state;
  if (!prepare(before.agent_count)) return fail_for_memory(error);
  uint64_t blocks = before.teams.rows.size();
  for (const Population& population : before.populations) {
    const uint32_t type = new_type(population.type);
    if (type == no_index) continue;
    if (conversion_.find(new_.agents, population.info.name) != type ||
        from_.program.find(old_.agents, from_.program.text(population.info.name)) != population.type) {
      return fail(error, RUSE_ERROR_FORMAT,
                  {"two agent types are named `", from_.program.text(population.info.name), "`"});
    }
    RUSE_TRY(to_.check_slots(type, population.size(), error));
    const auto reserved = static_cast<uint32_t>(population.periods.capacity());
    if (!to_.reserve_slots(type, reserved, population.counts.in_teams != 0, Growth::exact))
      return fail_for_memory(error);
    if (to_.program.has_shared_keys(type)) blocks += population.counts.live;
  }
  const bool reserved = after.entities.reserve(before.entities.generations.capacity(), Growth::exact) &&
                        after.teams.reserve(blocks, Growth::exact) &&
                        after.teams.by_number.reserve(before.teams.by_number.size()) && to_.reserve_for_slots() &&
                        to_.bound_senses.reserve_more(from_.bound_senses.size());
  return reserved ? RUSE_OK : fail_for_memory(error);
}

void Migration::carry_bound_senses() {
  for (BoundSense sense : from_.bound_senses) {
    const uint32_t old_type = old_.keys[sense.key].type;
    sense.type = new_type(sense.type);
    sense.key = new_key(sense.key);
    if (sense.type == no_index || sense.key == no_index) continue;
    const KeyInfo& key = new_.keys[sense.key];
    if (key.kind != KeyKind::sense || !same_layout(from_.program, old_type, to_.program, key.type)) continue;
    to_.bound_senses.add(sense);
    to_.refresh_view(sense.type);
  }
}

void Migration::abort_changed(const Agent& agent) {
  from_.extra_cells = extra_cells_;
  if (const uint32_t type = new_type(agent.type()); type != no_index) return frames_.abort_changed(agent, type);
  report_change(from_.host, RUSE_CHANGE_DROPPED, RUSE_SUBJECT_AGENT, agent.self(),
                from_.program.text(agent.population->info.name));
  from_.workers[0].unwind(agent);
}

void Migration::copy_agent(const Agent& from, const Agent& to) {
  std::memcpy(to.bytes(), from.bytes(), agent_header_size);
  to.flags() = from.flags();
  to.population->set_period(to.slot, from.population->periods[from.slot]);
  copy_keys(from, to);
  frames_.copy(from, to);
}

bool Migration::copy_key(uint32_t old_key, const uint8_t* value, uint32_t key, uint8_t* result) {
  const KeyInfo& before = old_.keys[old_key];
  const KeyInfo& after = new_.keys[key];
  if (result != nullptr) return conversion_.try_convert(before.type, value, after.type, result);
  return before.kind == KeyKind::shared && conversion_.is_same_type(before.type, after.type) &&
         conversion_.fits(before.type, value, after.type);
}

void Migration::copy_keys(const Agent& from, const Agent& to) {
  const auto report = [&](ruse_change_kind kind, const Program& program, uint32_t key) {
    const KeyInfo& info = program.tables().keys[key];
    report_change(from_.host, kind, info.kind == KeyKind::timer ? RUSE_SUBJECT_TIMER : RUSE_SUBJECT_KEY, from.self(),
                  program.text(info.name));
  };
  for (const CarriedKey& carried : old_.carried_keys[from.population->info.keys]) {
    const uint32_t key = new_key(carried.key);
    if (key == no_index || to_.key_bytes(to, key) == nullptr) report(RUSE_CHANGE_DROPPED, from_.program, carried.key);
  }
  for (const CarriedKey& carried : new_.carried_keys[to.population->info.keys]) {
    const uint32_t key = old_keys_[carried.key];
    const uint8_t* value = key != no_index ? from_.key_bytes(from, key) : nullptr;
    // A shared key is copied with its team.
    uint8_t* result = new_.keys[carried.key].kind != KeyKind::shared ? to.bytes() + carried.offset : nullptr;
    const bool kept = value != nullptr && copy_key(key, value, carried.key, result);
    if (value != nullptr && !kept) report(RUSE_CHANGE_DROPPED, from_.program, key);
    report(kept ? RUSE_CHANGE_KEPT : RUSE_CHANGE_ADDED, to_.program, carried.key);
  }
}

void Migration::copy_team(uint32_t from, uint32_t to) {
  for (const uint32_t old_key : old_keys_) copy_shared_key(old_key, from, to);
}

bool Migration::copy_shared_key(uint32_t old_key, uint32_t from, uint32_t to) {
  const uint32_t key = old_key != no_index ? new_keys_[old_key] : no_index;
  if (key == no_index || new_.keys[key].kind != KeyKind::shared || old_.keys[old_key].kind != KeyKind::shared)
    return false;
  return copy_key(old_key, from_.state.teams.block(from) + old_.keys[old_key].team_offset, key,
                  to_.state.teams.block(to) + new_.keys[key].team_offset);
}

void Migration::copy_events() {
  const Mailbox& inbox = from_.state.inbox;
  uint8_t* fields = to_.workers[0].value();
  for (uint32_t cell = 0; cell < inbox.size(); ++cell) {
    Request request = inbox.request(cell);
    const char* name = from_.program.text(old_.events[request.subject].name);
    const bool kept = translate(request, inbox.payload(cell), fields);
    if (kept) to_.state.inbox.add(request, fields, payload_size(to_.program, request));
    report_change(from_.host, kept ? RUSE_CHANGE_KEPT : RUSE_CHANGE_DROPPED, RUSE_SUBJECT_EVENT, request.target, name);
  }
}

void Migration::move_world(Phase phase) {
  State& before = from_.state;
  State& after = to_.state;
  const InPhase cleaning(from_.host, phase);
  before.for_each_agent([&](const Agent& agent) { abort_changed(agent); });

  // Under the same bytecode, on another engine perhaps, not a bit changes.
  const bool identical = to_.host.has_bytecode(to_.program, to_.host.bytecode_of(from_.program));
  // The game's strings keep their numbers, unless one of them has become a literal.
  for (uint32_t row = 0; row < before.strings.rows.size(); ++row) conversion_.convert_string(first_game_string + row);
  after.clock = before.clock;
  after.entities.generations.assign(before.entities.generations);
  after.entities.places.assign(before.entities.places);
  after.entities.counts = before.entities.counts;
  // A team's new keys start as its first agent would start them.
  before.for_each_agent([&](const Agent& agent) {
    const int32_t team = before.teams.rows[agent.team()].number;
    const uint32_t type = team != RUSE_NO_TEAM ? new_type(agent.type()) : no_index;
    if (type != no_index) after.teams.open(team, to_.program.new_team(type));
  });
  for (const uint32_t block : before.teams.by_number)
    copy_team(block, after.teams.open(before.teams.rows[block].number, to_.program.new_team()));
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
    if (identical) std::memcpy(moved.bytes(), agent.bytes(), agent.population->info.size);
  });
  copy_events();
}

bool Migration::translate(Request& request, const uint8_t* payload, uint8_t* result) {
  const uint32_t subject = request.subject;
  switch (request.kind) {
    case RequestKind::post:
      request.subject = conversion_.find(new_.events, old_.events[subject].name, subject);
      return request.subject != no_index && conversion_.try_convert(old_.events[subject].fields_type, payload,
                                                                    new_.events[request.subject].fields_type, result);
    case RequestKind::write:
      request.subject = new_key(subject);
      return request.subject != no_index && copy_key(subject, payload, request.subject, result);
    case RequestKind::spawn: request.subject = new_type(subject); return true;
    case RequestKind::assign: {
      const Agent before = from_.state.find_agent(request.target);
      const Agent after = to_.state.find_agent(request.target);
      if (!before || !after) return false;
      const uint32_t name = old_.indices[before.population->stacks()[subject].behaviours][request.argument];
      const Assignment assignment = find_assignment(to_.program, after.type(), from_.program.strings()[name]);
      request.subject = assignment.stack;
      request.argument = static_cast<int32_t>(assignment.behaviour);
      return assignment.stack != no_index;
    }
    default: return true;
  }
}

void Migration::apply_requests() {
  const InPhase calling(to_.host, Phase::calling);
  uint8_t* payload = to_.workers[0].value();
  for (uint32_t cell = 0; cell < from_.outbox_size.load(std::memory_order_relaxed);) {
    const Request asked = from_.outbox.request(cell);
    Request request = asked;
    if (translate(request, from_.outbox.payload(cell), payload)) apply_deferred(to_, request, payload);
    cell += from_.outbox.cells_for(payload_size(from_.program, asked));
  }
  drain_outbox(to_);
}

}  // namespace ruse::vm
