#include "vm/runtime/state/state.h"

namespace ruse::vm {
namespace {

// Calls visit(to, from) on each pair of arrays but those of the entities and the populations, for as long as it returns
// true.
template <class Visit>
bool pair_arrays(State& to, const State& from, const Visit& visit) {
  return visit(to.teams.bytes, from.teams.bytes) && visit(to.teams.rows, from.teams.rows) &&
         visit(to.teams.by_number, from.teams.by_number) && visit(to.agent_clocks, from.agent_clocks) &&
         visit(to.inbox.bytes, from.inbox.bytes) && visit(to.world_senses, from.world_senses);
}

void assign_population(Population& to, const Population& from) {
  to.bytes.assign(from.bytes);
  to.due.assign(from.due);
  to.latest_records.assign(from.latest_records);
  to.resume_points.assign(from.resume_points);
  to.flags.assign(from.flags);
  to.periods.assign(from.periods);
  to.team_of.assign(from.team_of);
  for (size_t lane = 0; lane < to.bounds.size(); ++lane) {
    from.size() != 0 ? to.bounds[lane].assign(from.bounds[lane]) : to.bounds[lane].truncate(0);
  }
  to.vacant.assign(from.vacant);
  to.counts = from.counts;
}

}  // namespace

State::State(const ruse_allocator& allocator, const Program& owner)
    : program(owner),
      places(owner.tables().agents.size()),
      entities(allocator),
      populations(allocator),
      agent_clocks(allocator),
      dormant(allocator, owner),
      teams(allocator, owner.tables().program.team_size),
      team_members(allocator),
      world_senses(allocator),
      strings(allocator),
      inbox(allocator, owner.tables().program.event_size) {}

bool State::prepare() {
  const uint32_t types = program.tables().agents.size();
  if (!populations.reserve(types) || !teams.reserve_for(RUSE_NO_TEAM) ||
      !world_senses.reserve(program.new_world_senses().size()))
    return false;
  world_senses.assign(program.new_world_senses());
  for (uint32_t type = 0; type < types; ++type) populations.add(populations.allocator(), program, type);
  teams.open(RUSE_NO_TEAM, program.new_team());
  return true;
}

void State::show_to(Context& context) {
  set_time(context, clock.now, clock.epoch);
  context.tick = static_cast<uint32_t>(clock.ticks % UINT32_MAX) + 1;
  context.entity_count = entities.size();
  context.generations = entities.generations.data();
  context.teams = teams.bytes.data();
}

void State::set_clock(const Agent& agent, const AgentClock& own) {
  agent.flags() &= ~SlotFlag::own_clock;
  agent.wake();
  if (own.is_the_worlds()) return;
  const uint32_t index = index_of(agent.self());
  if (index >= agent_clocks.size()) agent_clocks.resize(size_t{index} + 1);
  agent_clocks[index] = own;
  agent.flags() |= SlotFlag::own_clock;
}

Agent State::add_agent(uint32_t type, uint32_t slot, int32_t team) {
  const Agent agent{&populations[type], slot};
  agent.population->occupy(slot);
  join_team(agent, team);
  ++agent_count;
  types_in_use += agent.population->counts.live == 1 ? 1 : 0;
  return agent;
}

void State::join_team(const Agent& agent, int32_t team) {
  const uint32_t block =
      needs_block(agent.type(), team) ? teams.open(team, program.new_team(agent.type())) : Teams::spare;
  ++teams.rows[block].members;
  agent.population->set_team(agent.slot, block);
  agent.population->counts.in_teams += team != RUSE_NO_TEAM;
  if (team != RUSE_NO_TEAM) team_members.note_joined(block, place_of(agent));
}

void State::leave_team(const Agent& agent) {
  agent.population->counts.in_teams -= teams.rows[agent.team()].number != RUSE_NO_TEAM;
  teams.leave(agent.team());
}

void State::remove_agent(const Agent& agent) {
  dormant.forget(agent.type(), agent.slot);
  leave_team(agent);
  agent.population->vacate(agent.slot);
  --agent_count;
  types_in_use -= agent.population->counts.live == 0 ? 1 : 0;
}

bool State::reserve_like(const State& other) {
  for (const Population& from : other.populations) {
    if (!populations[from.type].reserve(from.size(), !from.team_of.empty(), Growth::ample)) return false;
  }
  return entities.reserve(other.entities.size(), Growth::ample) && strings.reserve_like(other.strings) &&
         entities.user_data.reserve(other.entities.user_data.size()) && dormant.reserve_like(other.dormant) &&
         inbox.reserve(other.inbox.bytes.size()) &&
         pair_arrays(*this, other, [](auto& to, const auto& from) { return to.reserve(from.size()); });
}

void State::assign(const State& other) {
  for (size_t type = 0; type < populations.size(); ++type)
    assign_population(populations[type], other.populations[type]);
  pair_arrays(*this, other, [](auto& to, const auto& from) {
    to.assign(from);
    return true;
  });
  strings.assign(other.strings);
  dormant.assign(other.dormant);
  team_members.forget();
  clock = other.clock;
  entities.assign(other.entities);
  teams.first_free = other.teams.first_free;
  agent_count = other.agent_count;
  types_in_use = other.types_in_use;
}

}  // namespace ruse::vm
