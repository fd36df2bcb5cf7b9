// Posting events.
#include "vm/runtime/api/values.h"

using namespace ruse::vm;

namespace {

ruse_status post(ruse_world* world, ruse_entity agent, ruse_event event, const void* fields, const Expected& expected) {
  Agent found;
  RUSE_TRY(check_agent(world, Access::request, agent, found));
  RUSE_TRY(to_row(world, NameKind::event, event));
  const Program& program = world_of(world).program;
  const EventInfo& info = program.tables().events[event];
  if (expected.layout != nullptr &&
      world->host->used_layouts.of_event(event).load(std::memory_order_relaxed) != expected.layout) {
    RUSE_TRY(check_event_layout(world, event, expected.layout));
  }
  if (expected.size != program.size_of(info.fields_type))
    return fail_for_type(world, program.name_of(info), info.fields_type, expected);
  if (expected.size == 0) return submit_event(*world, {RequestKind::post, event, agent}, nullptr);
  if (fields == nullptr) return fail_for_null(world, "fields");
  return submit_value(world, {RequestKind::post, event, agent}, info.name, info.fields_type, fields);
}

}  // namespace

ruse_status ruse_event_post(ruse_world* world, ruse_entity agent, ruse_event event, const void* fields, size_t size) {
  return post(world, agent, event, fields, of_size(size));
}

ruse_status ruse_event_post_as(ruse_world* world, ruse_entity agent, ruse_event event, const ruse_layout* layout,
                               const void* fields) {
  if (layout == nullptr) return fail_for_null_layout(world);
  return post(world, agent, event, fields, of_layout(*layout));
}
