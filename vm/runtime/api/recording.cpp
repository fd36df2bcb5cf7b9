// Starting and stopping recordings and replays.
#include "vm/runtime/recording/recorder.h"
#include "vm/runtime/recording/replayer.h"
#include "vm/runtime/world/checks.h"

using namespace ruse::vm;

namespace {

ruse_status explain_recorder(ruse_world* world, ruse_status status) {
  if (status == RUSE_ERROR_FULL) return fail(&world->error, status, "the recording could not be written");
  return status == RUSE_ERROR_MEMORY ? fail_for_memory(&world->error) : status;
}

ruse_status add_remark(ruse_world* world, RecordKind kind, RecordWriter::Numbers numbers, const char* text,
                       const void* bytes, size_t size) {
  RUSE_TRY(check_access(world, Access::change));
  if (text == nullptr || (bytes == nullptr && size != 0))
    return fail(&world->error, RUSE_ERROR_ARGUMENT, "what is added to a recording cannot be NULL");
  if (Recorder* recorder = world->host->recorder) recorder->writer.add(kind, numbers, text, bytes, size);
  return RUSE_OK;
}

}  // namespace

ruse_recording_def ruse_recording_def_default() { return {.hash_period = 1}; }

ruse_status ruse_recording_start(ruse_world* world, const ruse_recording_def* def) {
  RUSE_TRY(check_access(world, Access::change));
  if (def == nullptr || def->write == nullptr) return fail_for_null(world, def == nullptr ? "def" : "write");
  if (def->hash_period == 0)
    return fail(&world->error, RUSE_ERROR_ARGUMENT, "`hash_period` is 0; start from ruse_recording_def_default()");
  Host& host = *world->host;
  if (host.recorder != nullptr) return fail(&world->error, RUSE_ERROR_ARGUMENT, "the world is recording already");
  RUSE_TRY(check_recordable(host.world->program, &world->error));
  Owned<Recorder> recorder = create<Recorder>(host.def.allocator, host, *def);
  RUSE_TRY(explain_recorder(world, recorder ? recorder->start() : RUSE_ERROR_MEMORY));
  recorder.take();
  return RUSE_OK;
}

ruse_status ruse_recording_stop(ruse_world* world) {
  RUSE_TRY(check_access(world, Access::change));
  Host& host = *world->host;
  if (host.recorder == nullptr) return fail(&world->error, RUSE_ERROR_ARGUMENT, "the world is not recording");
  const Owned<Recorder> recorder(host.def.allocator, host.recorder);
  return explain_recorder(world, recorder->stop());
}

ruse_status ruse::vm::add_source(ruse_world* world, const char* path, const char* text, size_t size) {
  return add_remark(world, RecordKind::source, {}, path, text, size);
}

ruse_status ruse_recording_add_source(ruse_world* world, const char* path, const char* text, size_t size) {
  return world != nullptr ? world->add_source(world, path, text, size) : RUSE_ERROR_ARGUMENT;
}

ruse_status ruse_recording_add_name(ruse_world* world, ruse_entity entity, const char* name) {
  return add_remark(world, RecordKind::name, {index_of(entity), generation_of(entity)}, name, nullptr, 0);
}

ruse_status ruse_recording_add_note(ruse_world* world, const char* tag, const void* bytes, size_t size) {
  return add_remark(world, RecordKind::note, {}, tag, bytes, size);
}

ruse_replay_def ruse_replay_def_default() { return {.max_budget = 100'000'000}; }

ruse_status ruse_replay_create(const void* recording, size_t size, const ruse_replay_def* def, ruse_replay** replay,
                               ruse_error* error) {
  if (replay == nullptr) return fail(error, RUSE_ERROR_ARGUMENT, "`replay` is NULL");
  *replay = nullptr;
  const ruse_replay_def chosen = def != nullptr ? *def : ruse_replay_def_default();
  if (chosen.max_budget == 0)
    return fail(error, RUSE_ERROR_ARGUMENT, "`max_budget` is 0; start from ruse_replay_def_default()");
  RUSE_TRY(check_allocator(chosen.allocator, error));
  Owned<ruse_replay> opened = create<ruse_replay>(chosen.allocator, chosen);
  if (!opened) return fail_for_memory(error);
  RUSE_TRY(opened->open(recording, size, error));
  *replay = opened.take();
  return RUSE_OK;
}

void ruse_replay_destroy(ruse_replay* replay) {
  if (replay != nullptr) const Owned<ruse_replay> owned(replay->def.allocator, replay);
}

ruse_world* ruse_replay_world(const ruse_replay* replay) { return replay != nullptr ? replay->world() : nullptr; }

ruse_replay_progress ruse_replay_step(ruse_replay* replay) {
  return replay != nullptr ? replay->step() : RUSE_REPLAY_DAMAGED;
}

const char* ruse_replay_error(const ruse_replay* replay) {
  return replay != nullptr ? replay->message() : "`replay` is NULL";
}
