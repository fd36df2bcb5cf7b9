// Loading a save: it is read into a world of its own, which then takes the game's world's place, or gives it its agent.
#include "vm/core/arithmetic.h"
#include "vm/runtime/api/checks.h"
#include "vm/runtime/program/signatures.h"
#include "vm/runtime/recording/recorder.h"
#include "vm/runtime/reload/migration.h"
#include "vm/runtime/saves/entity_walk.h"
#include "vm/runtime/saves/format.h"
#include "vm/runtime/world/requests.h"

namespace ruse::vm {
namespace {

// An empty world for a save's program.
class SavedWorld {
  Owned<ruse_program> program_;  // first, to outlive the world
  const void* bytes_ = nullptr;
  size_t size_ = 0;

 public:
  ruse_status open(Host& host, const void* bytes, size_t size, SaveKind kind, ruse_error* error) {
    RUSE_TRY(open_save(bytes, size, kind, save, error));
    bytes_ = bytes;
    size_ = size;
    const Program& current = host.world->program;
    if (!host.has_bytecode(current, save.bytecode)) RUSE_TRY(load_program(host.def.allocator, error));
    world = host.make_world(is_foreign() ? *program_ : current);
    if (!world) return fail_for_memory(error);
    borrow_functions(*host.world);
    return RUSE_OK;
  }

  [[nodiscard]] bool is_foreign() const { return static_cast<bool>(program_); }

  // Once the load can no longer fail.
  void record(RecordKind kind) const {
    if (Recorder* recorder = world->host.recorder) recorder->before_load(kind, bytes_, size_);
  }

  OpenedSave save;
  Owned<World> world;

 private:
  ruse_status load_program(const ruse_allocator& allocator, ruse_error* error) {
    program_ = create<ruse_program>(allocator, allocator);
    if (!program_) return fail_for_memory(error);
    ruse_error problem;
    const ruse_status status = program_->load(save.bytecode.data(), save.bytecode.size(), nullptr, &problem);
    return status == RUSE_OK ? RUSE_OK
                             : fail(error, status, {"the save's program cannot be loaded: ", problem.message});
  }

  // Its cleanup may call the functions that are still what they were. The game never heard of its actions' starts, so
  // it does not hear of their ends.
  void borrow_functions(const World& current) {
    const Program& program = world->program;
    for (uint32_t index = 0; index < world->bindings.size(); ++index) {
      const ExternInfo& declared = program.tables().externs[index];
      const uint32_t found = current.program.find(current.program.tables().externs, program.text(declared.name));
      if (found == no_index || declared.kind == ExternKind::action) continue;
      const ExternInfo& twin = current.program.tables().externs[found];
      if (twin.kind == declared.kind &&
          same_layout(program, declared.arguments_type, current.program, twin.arguments_type) &&
          same_layout(program, declared.result_type, current.program, twin.result_type)) {
        world->bindings[index] = current.bindings[found];
      }
    }
  }
};

// Gives a world of the same program the current one's bindings, bound senses and reserves.
ruse_status take_over(World& world, const World& current, ruse_error* error) {
  if (!world.bound_senses.reserve(current.bound_senses.size())) return fail_for_memory(error);
  world.bindings.assign(current.bindings);
  world.bound_senses.assign(current.bound_senses);
  for (const Population& population : current.state.populations) {
    const auto reserved = static_cast<uint32_t>(population.periods.capacity());
    if (!world.reserve_slots(population.type, reserved, false, Growth::exact)) return fail_for_memory(error);
    RUSE_TRY(world.check_slots(population.type, world.state.populations[population.type].size(), error));
  }
  return world.reserve_for_slots() && world.reserve_events(world.room(world.state.agent_count))
             ? RUSE_OK
             : fail_for_memory(error);
}

void pick_up_actions(World& world, const Agent& agent) {
  const ruse_hooks& hooks = world.host.def.hooks;
  if (hooks.on_pick_up == nullptr) return;
  walk_agent(world.program.tables(), agent.type(), agent.bytes(), [&](const Node& node, uint32_t) {
    const uint8_t* record = node.running_action();
    if (record == nullptr) return;
    const uint32_t action = node.info->extern_index;
    const ruse_saved_action running = {agent.self(),
                                       action,
                                       world.program.text(world.program.tables().externs[action].name),
                                       load<uint32_t>(record + offsetof(ActionRecord, ticket)),
                                       node.base,
                                       load<int64_t>(record + offsetof(ActionRecord, ends_at))};
    hooks.on_pick_up(hooks.user, &running);
  });
}

void pick_up_all_actions(World& world) {
  const InPhase calling(world.host, Phase::calling);
  world.state.for_each_agent([&](const Agent& agent) { pick_up_actions(world, agent); });
}

ruse_status load_foreign_world(Host& host, SavedWorld& saved, ruse_error* error) {
  Owned<World> other = host.make_world(host.world->program);
  if (!other) return fail_for_memory(error);
  RUSE_TRY(take_over(*other, *host.world, error));
  Migration migration(*saved.world, *other);
  RUSE_TRY(migration.prepare_world(error));

  saved.record(RecordKind::load);
  std::swap(host.world, saved.world);
  migration.move_world(Phase::foreign);
  std::swap(host.world, other);
  pick_up_all_actions(*host.world);
  migration.apply_requests();
  return RUSE_OK;
}

// Makes a saved agent's times and entities those of the world that it comes to.
class Arrival {
 public:
  Arrival(World& saved, const State& here, ruse_entity_map_fn map, void* user)
      : saved_(saved), here_(here), map_(map), user_(user) {}

  void settle(const Agent& agent, ruse_entity self) {
    const InPhase reading(saved_.host, Phase::reading);
    State& state = saved_.state;
    const ProgramTables& tables = state.program.tables();
    old_self_ = agent.self();
    new_self_ = self;
    delay_ = here_.clock.now - state.clock.now;
    const auto visit = [&](uint32_t type, FieldRole role, uint8_t* value) { settle_value(type, role, value); };
    walk_values(tables, agent.type(), agent.bytes(), visit);
    walk_team_values(tables, state.teams.block(agent.team()), visit);
    for (uint32_t cell = 0; cell < state.inbox.size(); ++cell) {
      const uint32_t event = state.inbox.request(cell).subject;
      state.inbox.put(cell, {RequestKind::post, event, self}, nullptr, 0);
      settle_value(tables.events[event].fields_type, FieldRole::variable, state.inbox.payload(cell));
    }
    store(agent.bytes() + offsetof(AgentHeader, self), self);
    agent.flags() |= SlotFlag::bereft;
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
    return here_.entities.alive(entity) ? entity : RUSE_NO_ENTITY;
  }

  World& saved_;
  const State& here_;
  ruse_entity_map_fn map_;
  void* user_;
  ruse_entity old_self_ = RUSE_NO_ENTITY, new_self_ = RUSE_NO_ENTITY;
  int64_t delay_ = 0;
};

// The saved world stands in for the host's while its code runs, with the host's entities.
void abort_changed_on_arrival(Host& host, SavedWorld& saved, Migration& migration, const Agent& agent) {
  const InPhase foreign(host, Phase::foreign);
  const auto change_places = [&] {
    std::swap(host.world->state.entities, saved.world->state.entities);
    std::swap(host.world, saved.world);
  };
  change_places();
  migration.abort_changed(agent);
  change_places();
}

}  // namespace

ruse_status load_state(Host& host, View<uint8_t> body, ruse_error* error) {
  Owned<World> other = host.make_world(host.world->program);
  if (!other) return fail_for_memory(error);
  RUSE_TRY(read_world({{}, body.data(), body.size()}, *other, error));
  RUSE_TRY(take_over(*other, *host.world, error));
  std::swap(host.world, other);
  return RUSE_OK;
}

}  // namespace ruse::vm

using namespace ruse::vm;

ruse_status ruse_world_load(ruse_world* world, const void* save, size_t size) {
  RUSE_TRY(check_access(world, Access::change));
  Host& host = *world->host;
  SavedWorld saved;
  RUSE_TRY(saved.open(host, save, size, SaveKind::world, &world->error));
  RUSE_TRY(read_world(saved.save, *saved.world, &world->error));
  if (saved.is_foreign()) {
    RUSE_TRY(load_foreign_world(host, saved, &world->error));
  } else {
    RUSE_TRY(take_over(*saved.world, *host.world, &world->error));
    saved.record(RecordKind::load);
    std::swap(host.world, saved.world);
    pick_up_all_actions(*host.world);
    const InPhase calling(host, Phase::calling);
    drain_outbox(*host.world);
  }
  host.world->trim_mail();
  return RUSE_OK;
}

ruse_status ruse_agent_load(ruse_world* world, const void* save, size_t size, ruse_entity_map_fn map, void* user,
                            ruse_entity* agent) {
  if (agent != nullptr) *agent = RUSE_NO_ENTITY;
  RUSE_TRY(check_access(world, Access::change));
  Host& host = *world->host;
  World& here = *host.world;
  SavedWorld saved;
  Agent from;
  RUSE_TRY(saved.open(host, save, size, SaveKind::agent, &world->error));
  RUSE_TRY(read_agent(saved.save, *saved.world, from, &world->error));
  Migration migration(*saved.world, here);
  if (!migration.prepare(1) || !here.state.entities.reserve_one()) return fail_for_memory(&world->error);
  const uint32_t type = migration.new_type(from.type());
  if (type == no_index) {
    return fail(&world->error, RUSE_ERROR_NOT_FOUND,
                {"the program has no agent type `", saved.world->program.text(from.population->info.name), "`"});
  }
  const int32_t team = saved.world->state.teams.rows[from.team()].number;
  RUSE_TRY(reserve_agent(here, type, team, &world->error));

  saved.record(RecordKind::load_agent);
  const bool team_is_new = here.state.teams.find(team) == no_index;
  const Agent to = add_agent(here, type, team);
  if (agent != nullptr) *agent = to.self();
  Arrival(*saved.world, here.state, map, user).settle(from, to.self());
  abort_changed_on_arrival(host, saved, migration, from);

  const InPhase calling(host, Phase::calling);
  if (team_is_new && to.team() != Teams::spare) migration.copy_team(from.team(), to.team());
  migration.copy_agent(from, to);
  migration.copy_events();
  pick_up_actions(here, to);
  migration.apply_requests();
  return RUSE_OK;
}
