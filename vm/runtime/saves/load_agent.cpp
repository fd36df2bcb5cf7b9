// Loading one agent: it is read into a world of its own, and carried from there into the game's.
#include "vm/core/arithmetic.h"
#include "vm/core/float_mode.h"
#include "vm/runtime/recording/recorder.h"
#include "vm/runtime/reload/migration.h"
#include "vm/runtime/saves/saved_world.h"
#include "vm/runtime/state/scrub.h"
#include "vm/runtime/world/checks.h"
#include "vm/runtime/world/requests.h"
#include "vm/runtime/world/team_change.h"

namespace ruse::vm {
namespace {

// Puts replace(entity) in place of each entity in a value, other than `none`.
template <class Replace>
void replace_entities(const Program& program, uint32_t type, uint8_t* value, const Replace& replace) {
  if (!program.holds_entities(type)) return;
  const TypeInfo& info = program.tables().types[type];
  switch (info.kind) {
    case TypeKind::entity:
      if (load<ruse_entity>(value) != RUSE_NO_ENTITY) store<ruse_entity>(value, replace(load<ruse_entity>(value)));
      break;
    case TypeKind::optional: replace_entities(program, info.element, value, replace); break;
    case TypeKind::structure:
      for (const FieldInfo& field : program.tables().fields[info.fields])
        replace_entities(program, field.type, value + field.offset, replace);
      break;
    default:
      for (uint32_t index = 0; index < item_count(info, value); ++index) {
        if (info.kind == TypeKind::map)
          replace_entities(program, info.key, value + info.key_offset + index * program.size_of(info.key), replace);
        replace_entities(program, info.element, value + info.element_offset + index * program.size_of(info.element),
                         replace);
      }
  }
}

// Makes a saved agent's entities those of the world that it comes to. Its times stay, since it keeps its clock.
class Arrival {
 public:
  Arrival(World& saved, State& here, ruse_entity_map_fn map, void* user)
      : saved_(saved), here_(here), map_(map), user_(user) {}

  void settle(const Agent& agent, ruse_entity self) {
    const InPhase reading(saved_.host, Phase::reading);
    State& state = saved_.state;
    const ProgramTables& tables = state.program.tables();
    old_self_ = agent.self();
    new_self_ = self;
    here_.entities.note_seen(self);
    // Version 1 had no such clocks, and moved the times that it knew to be instants.
    if (saved_.host.replays_version_1) delay_ = here_.clock.now - state.clock.now;
    const auto visit = [&](uint32_t type, FieldRole role, uint8_t* value) { settle_value(type, role, value); };
    walk_values(tables, agent.type(), agent.bytes(), visit);
    walk_team_values(tables, state.teams.block(agent.team()), visit);
    state.dormant.for_each(agent.type(), agent.slot, [&](DormantKeys::Entry& entry) {
      settle_value(tables.keys[entry.key].type, FieldRole::variable, entry.value());
    });
    state.inbox.for_each([&](Envelope& envelope) {
      envelope.request.target = self;
      settle_value(tables.events[envelope.request.subject].fields_type, FieldRole::variable, envelope.payload());
    });
    store(agent.bytes() + offsetof(AgentHeader, self), self);
    agent.flags() |= SlotFlag::lost_entity;
    state.clock = here_.clock;
  }

 private:
  void settle_value(uint32_t type, FieldRole role, uint8_t* value) {
    const Program& program = saved_.program;
    if (role == FieldRole::stamp) std::memset(value, 0, program.size_of(type));
    if (role == FieldRole::instant && program.size_of(type) == sizeof(int64_t)) {
      const auto instant = load<int64_t>(value);
      if (instant != never_started && instant != RUSE_NEVER) store(value, time_add(instant, delay_));
    }
    if (!program.holds_entities(type)) return;
    replace_entities(program, type, value, [&](ruse_entity entity) { return entity_for(entity); });
    // An entity that counts as destroyed is `none` by now, which no list or map may keep.
    Scrubber(saved_.state, &here_.entities).scrub(type, value);
  }

  [[nodiscard]] ruse_entity entity_for(ruse_entity saved) const {
    if (saved == old_self_) return new_self_;
    const ruse_entity entity = map_ != nullptr ? map_(user_, saved) : RUSE_NO_ENTITY;
    if (Recorder* recorder = saved_.host.recorder) recorder->note_mapped(saved, entity);
    return here_.entities.note_seen(entity) ? entity : RUSE_NO_ENTITY;
  }

  World& saved_;
  State& here_;
  ruse_entity_map_fn map_;
  void* user_;
  ruse_entity old_self_ = RUSE_NO_ENTITY, new_self_ = RUSE_NO_ENTITY;
  int64_t delay_ = 0;
};

// Lends the keys of a team that is here already to the save's old cleanup, so that it gives its tokens back to them.
class TeamLoan {
 public:
  TeamLoan(World& here, World& saved)
      : key_count_(here.program.tables().keys.size()), back_(here, saved), lent_(here.host.def.allocator) {}

  [[nodiscard]] bool prepare() { return back_.prepare(0) && lent_.reserve(key_count_); }

  // A value that the old program cannot hold stays here, and is left alone.
  void lend(uint32_t block_here, uint32_t saved_block) {
    for (uint32_t key = 0; key < key_count_; ++key) {
      if (back_.copy_shared_key(key, block_here, saved_block)) lent_.add(back_.new_key(key));
    }
  }

  void take_back(Migration& forth, uint32_t saved_block, uint32_t block_here) const {
    for (const uint32_t key : lent_) forth.copy_shared_key(key, saved_block, block_here);
  }

 private:
  uint32_t key_count_;
  Migration back_;
  Array<uint32_t> lent_;  // keys of the save's program
};

// The saved world stands in for the host's while its code runs, with the host's entities and clocks.
void abort_changed_on_arrival(Host& host, SavedWorld& saved, Migration& migration, const Agent& agent,
                              bool changes_team) {
  const InPhase foreign(host, Phase::foreign);
  const auto change_places = [&] {
    std::swap(host.world->state.entities, saved.world->state.entities);
    std::swap(host.world->state.agent_clocks, saved.world->state.agent_clocks);
    std::swap(host.world, saved.world);
  };
  change_places();
  if (changes_team) abort_team_cleanups(*host.world, agent);
  migration.abort_changed(agent);
  change_places();
}

}  // namespace
}  // namespace ruse::vm

using namespace ruse::vm;

ruse_status ruse_agent_load(ruse_world* world, const void* save, size_t size, ruse_entity_map_fn map, void* user,
                            ruse_entity* agent) {
  if (agent != nullptr) *agent = RUSE_NO_ENTITY;
  RUSE_TRY(check_access(world, Access::change));
  const DefaultFloatMode float_mode;
  Host& host = *world->host;
  World& here = *host.world;
  SavedWorld saved;
  Agent from;
  AgentClock clock;
  uint64_t user_data = 0;
  RUSE_TRY(saved.open(host, save, size, SaveKind::agent, &world->error));
  RUSE_TRY(read_agent(saved.save, *saved.world, from, clock, user_data, &world->error));
  clock = {clock.read(saved.world->state.clock.now), here.state.clock.now, clock.rate};
  if (host.replays_version_1) clock = {};
  Entities& entities = here.state.entities;
  Migration migration(*saved.world, here);
  const bool has_room = (clock.is_the_worlds() || here.state.reserve_clocks(entities.size() + 1)) &&
                        (user_data == 0 || entities.user_data.reserve(entities.size() + 1)) && migration.prepare(1) &&
                        entities.reserve_one();
  if (!has_room) return fail_for_memory(&world->error);
  const uint32_t type = migration.new_type(from.type());
  if (type == no_index) {
    return fail(&world->error, RUSE_ERROR_NOT_FOUND,
                {"the program has no agent type `", saved.world->program.name_of(from.population->info), "`"});
  }
  const int32_t team = saved.world->state.teams.rows[from.team()].number;
  RUSE_TRY(reserve_agent(here, type, team, &world->error));
  const bool team_is_new = here.state.teams.find(team) == no_index;
  // A team that began here is another than the one that the agent took its tokens from, whatever its number.
  const bool changes_team = !team_is_new && !here.state.teams.rows[here.state.teams.find(team)].has_moved_in &&
                            saved.world->program.image.version != 1 && !host.replays_version_1;
  const bool lends_team = !team_is_new && !changes_team && saved.is_foreign();
  TeamLoan loan(here, *saved.world);
  if (lends_team && !loan.prepare()) return fail_for_memory(&world->error);

  saved.record(RecordKind::load_agent);
  const Agent to = add_agent(here, type, team);
  if (agent != nullptr) *agent = to.self();
  here.state.set_clock(to, clock);
  if (user_data != 0) static_cast<void>(entities.set_user_data(to.self(), user_data));  // there is room
  from.flags() |= to.flags() & SlotFlag::own_clock;
  Arrival(*saved.world, here.state, map, user).settle(from, to.self());
  if (lends_team) loan.lend(to.team(), from.team());
  abort_changed_on_arrival(host, saved, migration, from, changes_team);

  const InPhase calling(host, Phase::calling);
  if (team_is_new && to.team() != Teams::spare) migration.copy_team(from.team(), to.team());
  if (team_is_new && team != RUSE_NO_TEAM) here.state.teams.rows[to.team()].has_moved_in = true;
  loan.take_back(migration, from.team(), to.team());
  migration.copy_agent(from, to);
  migration.copy_events();
  pick_up_actions(here, to);
  migration.apply_requests();
  return RUSE_OK;
}
