#include "vm/runtime/world/world.h"

#include "vm/runtime/state/scrub.h"
#include "vm/runtime/state/sightings.h"
#include "vm/runtime/world/host.h"

namespace ruse::vm {

World::World(Host& owner, const Program& running)
    : host(owner),
      program(running),
      state(owner.def.allocator, running),
      bindings(owner.def.allocator),
      game_bindings(owner.def.allocator),
      watched_queries(owner.def.allocator),
      bound_senses(owner.def.allocator),
      sense_cells(owner.def.allocator),
      lane_cells(owner.def.allocator),
      views(owner.def.allocator),
      workers(owner.def.allocator),
      outbox(owner.def.allocator, running.tables().program.event_size),
      spawn_values(owner.def.allocator) {}

bool World::prepare() {
  const ProgramTables& tables = program.tables();
  state.clock.seed = host.def.seed;
  state.strings.numbers_in_turn = host.replays_version_1;
  if (!state.prepare() || !bindings.fill(tables.externs.size()) || !game_bindings.fill(tables.externs.size()) ||
      !watched_queries.fill(tables.externs.size()) || !sense_cells.fill(program.sense_table.cell_count()) ||
      !lane_cells.fill(program.lane_table.cell_count()) || !spawn_values.fill(program.largest_spawn) ||
      !views.reserve(tables.agents.size()) || !workers.reserve(host.handles.size()) ||
      !outbox.prepare(static_cast<uint32_t>(host.handles.size() - 1)) || !reserve_mail(0, Growth::exact)) {
    return false;
  }
  for (uint32_t type = 0; type < tables.agents.size(); ++type) {
    PopulationView& view = views.add(host.def.allocator);
    view.agent_size = tables.agents[type].size;
    view.actions = program.action_paths.root(type);
    view.senses = sense_cells.data() + program.sense_table.start(type);
    view.lanes = lane_cells.data() + program.lane_table.start(type);
    refresh_view(type);
  }
  while (workers.size() < host.handles.size()) {
    if (!workers.add(*this, static_cast<uint32_t>(workers.size())).prepare()) return false;
  }
  return true;
}

bool World::reserve_slots(uint32_t type, uint32_t count, bool with_teams, Growth growth) {
  if (count == 0) return true;
  Population& population = state.populations[type];
  const size_t room = population.room();
  const bool reserved = population.reserve(count, with_teams, growth);
  if (population.room() != room) refresh_view(type);
  return reserved && views[type].plans.prepare(population.info.keys.count) &&
         (host.handles.size() == 1 || views[type].marks.reserve(count / slots_per_word + 1, growth));
}

bool World::reserve_for_slots() {
  uint64_t more_agents = 0, more_blocks = 0;
  for (const Population& population : state.populations) {
    const uint64_t more = population.periods.capacity() - population.counts.live;
    more_agents += more;
    if (program.has_shared_keys(population.type)) more_blocks += more;
  }
  return state.entities.reserve(state.entities.live() + more_agents, Growth::exact) &&
         state.teams.reserve(state.teams.rows.size() + more_blocks, Growth::exact) &&
         reserve_mail(state.agent_count + more_agents, Growth::exact);
}

ruse_status World::check_slots(uint32_t type, uint32_t count, ruse_error* error) const {
  const uint32_t most = views[type].most_slots;
  if (count <= most) return RUSE_OK;
  return fail(error, RUSE_ERROR_FULL,
              {"`", program.name_of(program.tables().agents[type]), "` needs ", count, " slots, but ",
               most < state.places.most_slots() ? "a sense is bound to an array of " : "a type can have only ", most});
}

uint64_t World::mail_room(uint64_t agents) const {
  const uint64_t requests = host.def.max_requests + agents * host.def.max_requests_per_agent;
  return std::min<uint64_t>(requests, UINT32_MAX) * request_room();
}

bool World::reserve_mail(uint64_t agents, Growth growth) {
  return outbox.mail.reserve(mail_room(agents), growth) && state.inbox.reserve(mail_room(agents), growth);
}

void World::trim_mail() {
  uint64_t slots = 0;
  for (const Population& population : state.populations) slots += population.periods.capacity();
  outbox.mail.shrink(mail_room(slots));
  state.inbox.shrink(mail_room(slots));
}

void World::refresh_view(uint32_t type) {
  const ProgramTables& tables = program.tables();
  Population& population = state.populations[type];
  PopulationView& view = views[type];
  view.agents = population.bytes.data();
  view.due = population.due.data();
  view.latest_records = population.latest_records.data();
  const uint32_t size = population.info.size, least = agent_header_size + action_record_size;
  view.record_places = size >= least && size <= UINT16_MAX ? size - least + 1 : 0;
  view.plans.clear();
  view.most_slots = state.places.most_slots();
  view.has_bound_lanes = view.has_unbound_lanes = view.binds_dormant_senses = false;
  for (const CarriedKey& key : tables.carried_keys[population.info.keys]) {
    if (tables.keys[key.key].kind == KeyKind::world) view.senses[key.key].base = state.world_sense(key.key);
    if (tables.keys[key.key].kind != KeyKind::sense) continue;
    const uint8_t* first = population.bytes.data();
    view.senses[key.key] = {first != nullptr ? first + key.offset : nullptr, population.info.size, 0};
  }
  for (const BoundSense& sense : bound_senses) {
    if (sense.type != type) continue;
    if (program.carries(type, sense.key)) {
      view.senses[sense.key] = {sense.values, sense.stride, 1};
    } else {
      view.binds_dormant_senses = true;
    }
    view.most_slots = std::min(view.most_slots, sense.count);
  }
  for (uint32_t index = 0; index < population.bounds.size(); ++index) {
    const uint32_t lane = population.lanes()[index];
    view.lanes[lane] = population.bounds[index].data();
    (is_bound(type, tables.lanes[lane].key) ? view.has_bound_lanes : view.has_unbound_lanes) = true;
  }
}

SenseSource World::source_of(uint32_t type, uint32_t key) const {
  if (program.sense_table.has(type, key)) return views[type].senses[key];
  for (size_t index = 0; views[type].binds_dormant_senses && index < bound_senses.size(); ++index) {
    const BoundSense& sense = bound_senses[index];
    if (sense.type == type && sense.key == key) return {sense.values, sense.stride, 1};
  }
  return {};
}

void World::bind(uint32_t external, const Binding& binding) {
  const uint32_t type = program.tables().externs[external].result_type;
  watched_queries[external] = {this, binding, type};
  bindings[external] = binding;
  if (binding.function == nullptr || type == no_index || !program.holds_entities(type)) return;
  bindings[external].user = &watched_queries[external];
  bindings[external].function = [](void* user, uint64_t agent, const void* arguments, void* result) {
    const WatchedQuery& query = *static_cast<WatchedQuery*>(user);
    query.game.function(query.game.user, agent, arguments, result);
    // Between ticks, only a test can be asking.
    if (query.world->host.phase != Phase::idle)
      note_seen(query.world->state, query.result_type, static_cast<uint8_t*>(result));
  };
}

uint8_t* World::key_bytes(const Agent& agent, uint32_t key) {
  if (!program.carries(agent.type(), key)) return nullptr;
  const uint32_t offset = program.key_offsets(agent.type())[key];
  const KeyInfo& info = program.tables().keys[key];
  if (info.kind == KeyKind::world) return state.world_sense(key);
  return info.kind == KeyKind::shared ? state.teams.block(agent.team()) + info.team_offset : agent.bytes() + offset;
}

void World::store_bound_sense(const BoundSense& sense) {
  const uint32_t offset =
      program.carries(sense.type, sense.key) ? program.key_offsets(sense.type)[sense.key] : no_index;
  const uint32_t type = program.tables().keys[sense.key].type;
  Population& population = state.populations[sense.type];
  if (offset == no_index && state.dormant.empty()) return;
  for (uint32_t slot = 0; slot < population.size(); ++slot) {
    // A sense that the agent carried before a patch goes on following the array, for a later patch.
    DormantKeys::Entry* dormant = offset == no_index ? state.dormant.find(sense.type, slot, sense.key) : nullptr;
    if (offset == no_index && dormant == nullptr) continue;
    if (dormant != nullptr) dormant->flags |= DormantKeys::is_changed;
    uint8_t* own = dormant != nullptr ? dormant->value() : population.agent(slot) + offset;
    std::memcpy(own, sense.values + size_t{slot} * sense.stride, program.size_of(type));
    Scrubber(state).scrub(type, own);
  }
}

}  // namespace ruse::vm
