// Creating and ticking worlds.
#include "vm/runtime/recording/recorder.h"
#include "vm/runtime/world/bindings.h"
#include "vm/runtime/world/checks.h"
#include "vm/runtime/world/tick.h"

using namespace ruse::vm;

namespace {

constexpr uint32_t most_jobs = 1024;

// What is wrong with it, or null.
const char* flaw_of(const ruse_world_def& def) {
  if (def.job_count == 0) return "`job_count` is 0; start from ruse_world_def_default()";
  if (def.job_count > most_jobs) return "`job_count` must be from 1 to 1024";
  if (def.job_count > 1 && def.parallel_for == nullptr) return "a `job_count` above 1 needs `parallel_for`";
  if (def.binding_count != 0 && def.bindings == nullptr) return "`bindings` is NULL";
  for (size_t index = 0; index < def.binding_count; ++index) {
    if (def.bindings[index].name == nullptr) return "a binding has no name";
  }
  return nullptr;
}

}  // namespace

ruse_world_def ruse_world_def_default() {
  ruse_world_def def{};
  def.seed = 1;
  def.budget = RUSE_SHARED_BUDGET;
  def.max_requests = default_max_requests;
  def.job_count = 1;
  return def;
}

ruse_status ruse_world_create(const ruse_program* program, const ruse_world_def* def, ruse_world** world,
                              ruse_error* error) {
  if (world != nullptr) *world = nullptr;
  if (program == nullptr || world == nullptr) return fail(error, RUSE_ERROR_ARGUMENT, "`program` or `world` is NULL");
  const ruse_world_def chosen = def != nullptr ? *def : ruse_world_def_default();
  RUSE_TRY(check_allocator(chosen.allocator, error));
  if (const char* flaw = flaw_of(chosen)) return fail(error, RUSE_ERROR_ARGUMENT, flaw);

  Owned<Host> host = create<Host>(chosen.allocator, chosen);
  if (!host || !host->prepare()) return fail_for_memory(error);
  host->world = host->make_world(*program);
  if (!host->world || !host->used_layouts.prepare(program->tables())) return fail_for_memory(error);
  RUSE_TRY(bind_externs(*host->world, error));
  *world = host.take()->handles.data();
  return RUSE_OK;
}

ruse_status ruse_world_destroy(ruse_world* world) {
  if (world == nullptr) return RUSE_OK;
  RUSE_TRY(check_access(world, Access::change));
  if (world->host->recorder != nullptr) ruse_recording_stop(world);
  const Owned<Host> owned(world->host->def.allocator, world->host);
  return RUSE_OK;
}

const char* ruse_world_error(const ruse_world* world) {
  if (world == nullptr) return "`world` is NULL";
  if (world->host->phase == Phase::parallel && world->index == 0) {
    return "while jobs run, a callback must use the handle from ruse_world_for_callback";
  }
  return world->error.message;
}

ruse_world_counts ruse_world_count(const ruse_world* world) {
  return world != nullptr ? world->host->counts : ruse_world_counts{};
}

const ruse_program* ruse_world_program(const ruse_world* world) {
  return world != nullptr ? static_cast<const ruse_program*>(&world_of(world).program) : nullptr;
}

ruse_status ruse_world_reserve(ruse_world* world, ruse_agent_type type, uint32_t count) {
  RUSE_TRY(check_access(world, Access::change));
  World& inner = world_of(world);
  State& state = inner.state;
  RUSE_TRY(to_row(world, NameKind::agent, type));
  if (count > state.places.most_slots()) {
    return fail(&world->error, RUSE_ERROR_FULL, {"a type can have at most ", state.places.most_slots(), " agents"});
  }
  const bool reserved = inner.reserve_slots(type, count, false, Growth::exact) && inner.reserve_for_slots();
  return reserved ? RUSE_OK : fail_for_memory(&world->error);
}

ruse_status ruse_world_tick(ruse_world* world, ruse_time now) {
  RUSE_TRY(check_access(world, Access::change));
  if (const int64_t before = world_of(world).state.clock.now; now < before) {
    return fail(&world->error, RUSE_ERROR_ARGUMENT,
                {"time cannot go back: the world is at ", static_cast<uint64_t>(before), " ns"});
  }
  Recorder* recorder = world->host->recorder;
  recorder != nullptr ? recorder->tick(now) : tick(world_of(world), now);
  return RUSE_OK;
}

ruse_time ruse_world_now(const ruse_world* world) { return world != nullptr ? world_of(world).state.clock.now : 0; }

uint64_t ruse_world_tick_count(const ruse_world* world) {
  return world != nullptr ? world_of(world).state.clock.ticks : 0;
}

ruse_world* ruse_world_for_callback(ruse_world* world, ruse_entity agent) {
  if (world == nullptr) return nullptr;
  Host& host = *world->host;
  const Agent found = host.phase == Phase::parallel ? host.world->state.find_agent(agent) : Agent{};
  return &host.handles[found ? 1 + job_of(*host.world, found) : 0];
}
