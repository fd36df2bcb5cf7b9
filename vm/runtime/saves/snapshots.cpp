// Rollback: a copy of a world's state, as it lies in memory.
#include "vm/core/random.h"
#include "vm/runtime/recording/recorder.h"
#include "vm/runtime/world/checks.h"

using namespace ruse::vm;

// It may outlive its program, so nothing may be read through `state.program` unless that is a world's.
struct ruse_snapshot {
  ruse_snapshot(const ruse_allocator& from, const Program& program)
      : allocator(from),
        state(allocator, program),
        bytecode(program.image.code.data()),
        checksum(program.image.checksum) {}

  [[nodiscard]] bool was_made_for(const Program& program) const {
    return &state.program == &program && bytecode == program.image.code.data() && checksum == program.image.checksum;
  }

  const ruse_allocator allocator;
  State state;
  const uint8_t* bytecode;
  uint64_t checksum;
  uint64_t bound_senses = 0;
};

namespace {

// Agents' deadlines depend on which senses are bound.
uint64_t digest_bound_senses(const World& world) {
  uint64_t digest = 0;
  for (const BoundSense& sense : world.bound_senses) digest += first_random_state(sense.type, sense.key);
  return digest;
}

}  // namespace

ruse_status ruse_snapshot_take(ruse_world* world, ruse_snapshot** snapshot) {
  RUSE_TRY(check_access(world, Access::change));
  if (snapshot == nullptr) return fail_for_null(world, "snapshot");
  const World& inner = world_of(world);
  Owned<ruse_snapshot> fresh;
  if (*snapshot == nullptr || !(*snapshot)->was_made_for(inner.program)) {
    fresh = create<ruse_snapshot>(world->host->def.allocator, world->host->def.allocator, inner.program);
    if (!fresh || !fresh->state.prepare()) return fail_for_memory(&world->error);
  }
  ruse_snapshot& copy = fresh ? *fresh : **snapshot;
  if (!copy.state.reserve_like(inner.state)) return fail_for_memory(&world->error);
  copy.state.assign(inner.state);
  copy.bound_senses = digest_bound_senses(inner);
  if (fresh) ruse_snapshot_destroy(std::exchange(*snapshot, fresh.take()));
  return RUSE_OK;
}

ruse_status ruse_snapshot_restore(ruse_world* world, const ruse_snapshot* snapshot) {
  RUSE_TRY(check_access(world, Access::change));
  if (snapshot == nullptr) return fail_for_null(world, "snapshot");
  World& inner = world_of(world);
  const State& copy = snapshot->state;
  if (snapshot->checksum != inner.program.image.checksum || copy.populations.size() != inner.state.populations.size()) {
    return fail(&world->error, RUSE_ERROR_ARGUMENT,
                "the snapshot was taken under another program; only a save outlives a reload");
  }
  for (const Population& population : copy.populations) {
    RUSE_TRY(inner.check_slots(population.type, population.size(), &world->error));
    if (!inner.reserve_slots(population.type, population.size(), !population.team_of.empty(), Growth::ample)) {
      return fail_for_memory(&world->error);
    }
  }
  if (!inner.state.reserve_like(copy) || !inner.reserve_mail(copy.agent_count, Growth::ample)) {
    return fail_for_memory(&world->error);
  }
  inner.state.assign(copy);
  if (Recorder* recorder = world->host->recorder) recorder->note_state();
  if (snapshot->bound_senses == digest_bound_senses(inner)) return RUSE_OK;
  for (Population& population : inner.state.populations) population.wake_all();
  return RUSE_OK;
}

void ruse_snapshot_destroy(ruse_snapshot* snapshot) {
  if (snapshot != nullptr) const Owned<ruse_snapshot> owned(snapshot->allocator, snapshot);
}
