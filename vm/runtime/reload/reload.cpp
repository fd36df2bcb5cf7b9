#include "vm/runtime/api/checks.h"
#include "vm/runtime/recording/recorder.h"
#include "vm/runtime/reload/migration.h"

using namespace ruse::vm;

ruse_status ruse_world_reload(ruse_world* world, const ruse_program* program) {
  RUSE_TRY(check_access(world, Access::change));
  if (program == nullptr) return fail_for_null(world, "program");
  Host& host = *world->host;
  if (host.recorder != nullptr) RUSE_TRY(check_recordable(*program, &world->error));
  Owned<World> other = host.make_world(*program);
  if (!other) return fail_for_memory(&world->error);
  RUSE_TRY(bind_externs(*other, &world->error));
  Migration migration(*host.world, *other);
  RUSE_TRY(migration.prepare_world(&world->error));

  if (host.recorder != nullptr) host.recorder->before_reload(*program);
  migration.carry_bound_senses();
  host.world->store_bound_senses();
  migration.move_world(Phase::calling);
  std::swap(host.world, other);
  migration.apply_requests();
  host.world->trim_mail();
  return RUSE_OK;
}
