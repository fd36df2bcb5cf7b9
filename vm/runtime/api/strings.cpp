// The game's strings.
#include "vm/runtime/recording/recorder.h"
#include "vm/runtime/world/checks.h"

using namespace ruse::vm;

ruse_status ruse_string_intern(ruse_world* world, const char* text, ruse_string* string) {
  // A save's own program may ask a query as it cleans up.
  const bool is_foreign = world != nullptr && world->host->phase == Phase::foreign;
  if (!is_foreign) RUSE_TRY(check_access(world, Access::read));
  if (text == nullptr || string == nullptr) return fail_for_null(world, text == nullptr ? "text" : "string");
  Host& host = *world->host;
  State& state = host.world->state;
  if (state.strings.find(state.program, view_of(text), *string)) return RUSE_OK;
  if (!is_foreign) RUSE_TRY(check_access(world, Access::request));
  const ruse_string made = state.strings.intern(state.program, view_of(text));
  if (made == 0) return fail_for_memory(&world->error);
  *string = made;
  if (host.recorder != nullptr) host.recorder->note_string(text);
  if (host.phase == Phase::idle) state.strings.settle();
  return RUSE_OK;
}

const char* ruse_string_text(const ruse_world* world, ruse_string string) {
  return world != nullptr ? world_of(world).state.strings.text_of(world_of(world).program, string).data() : "";
}
