// Loading a world: it is read into a world of its own, which then takes the place of the game's.
#include "vm/core/float_mode.h"
#include "vm/runtime/reload/migration.h"
#include "vm/runtime/saves/saved_world.h"
#include "vm/runtime/world/checks.h"
#include "vm/runtime/world/requests.h"

namespace ruse::vm {
namespace {

// Gives a world of the same program the current one's bindings, bound senses and reserves.
ruse_status take_over(World& world, const World& current, ruse_error* error) {
  if (!world.bound_senses.reserve(current.bound_senses.size())) return fail_for_memory(error);
  for (uint32_t index = 0; index < world.bindings.size(); ++index) world.bind(index, current.given_binding(index));
  world.runs_stand_ins = current.runs_stand_ins;
  world.game_bindings.assign(current.game_bindings);
  world.bound_senses.assign(current.bound_senses);
  for (const Population& population : current.state.populations) {
    const auto reserved = static_cast<uint32_t>(population.periods.capacity());
    if (!world.reserve_slots(population.type, reserved, false, Growth::exact)) return fail_for_memory(error);
    world.refresh_view(population.type);
    RUSE_TRY(world.check_slots(population.type, world.state.populations[population.type].size(), error));
  }
  return world.reserve_for_slots() && world.state.inbox.reserve_more(world.mail_room(world.state.agent_count))
             ? RUSE_OK
             : fail_for_memory(error);
}

// A save has only the strings that it holds. The game may hold others, which it has interned in the current world.
bool keep_strings(State& loaded, const Strings& current) {
  if (!loaded.strings.reserve_more(current.count(), current.text_size())) return false;
  for (uint32_t rank = 0; rank < current.count(); ++rank) {
    if (!current.is_in_turn(rank))
      loaded.strings.intern(loaded.program, current.text_at(rank), current.number_at(rank));
  }
  loaded.strings.settle();
  return true;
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

}  // namespace

ruse_status load_state(Host& host, View<uint8_t> body, ruse_error* error) {
  Owned<World> other = host.make_world(host.world->program);
  if (!other) return fail_for_memory(error);
  RUSE_TRY(read_world({body.data(), body.size()}, *other, error));
  RUSE_TRY(take_over(*other, *host.world, error));
  std::swap(host.world, other);
  return RUSE_OK;
}

}  // namespace ruse::vm

using namespace ruse::vm;

ruse_status ruse_world_load(ruse_world* world, const void* save, size_t size) {
  RUSE_TRY(check_access(world, Access::change));
  const DefaultFloatMode float_mode;
  Host& host = *world->host;
  SavedWorld saved;
  RUSE_TRY(saved.open(host, save, size, SaveKind::world, &world->error));
  RUSE_TRY(read_world(saved.save, *saved.world, &world->error));
  if (!keep_strings(saved.world->state, host.world->state.strings)) return fail_for_memory(&world->error);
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
