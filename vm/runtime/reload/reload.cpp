#include "vm/core/float_mode.h"
#include "vm/runtime/recording/recorder.h"
#include "vm/runtime/reload/compatibility.h"
#include "vm/runtime/reload/migration.h"
#include "vm/runtime/world/bindings.h"
#include "vm/runtime/world/checks.h"

using namespace ruse::vm;

ruse_status ruse_world_reload(ruse_world* world, const ruse_program* program) {
  RUSE_TRY(check_access(world, Access::change));
  if (program == nullptr) return fail_for_null(world, "program");
  const DefaultFloatMode float_mode;
  Host& host = *world->host;
  if (host.recorder != nullptr) RUSE_TRY(check_recordable(*program, &world->error));
  Owned<World> other = host.make_world(*program);
  if (!other) return fail_for_memory(&world->error);
  RUSE_TRY(bind_externs(*other, &world->error));
  Migration migration(*host.world, *other);
  RUSE_TRY(migration.prepare_world(&world->error));
  Compatibility compatibility(*host.world, *other, migration.matching());
  RUSE_TRY(compatibility.check(world->error));

  if (host.recorder != nullptr) host.recorder->before_reload(*program);
  migration.carry_bound_senses();
  host.world->store_bound_senses();
  migration.move_world(Phase::calling);
  std::swap(host.world, other);
  compatibility.commit();
  migration.apply_requests();
  host.world->trim_mail();
  return RUSE_OK;
}
