#include "vm/runtime/api/values.h"

#include "vm/runtime/program/layouts.h"
#include "vm/runtime/program/signatures.h"

namespace ruse::vm {
namespace {

// Whether some part of it says nothing of its fields or members.
bool is_opaque(const ruse_layout* layout) {
  if (layout == nullptr) return false;
  if (layout->kind != RUSE_TYPE_STRUCT && layout->kind != RUSE_TYPE_ENUM) return is_opaque(layout->element);
  return layout->members == nullptr;
}

// An opaque layout fits any of its size, so only the world's history can tell that a reload has changed the meaning.
ruse_status check_history(ruse_world* world, NameKind kind, uint32_t name, uint32_t type, const ruse_layout* layout) {
  const Program& program = world_of(world).program;
  if (!is_opaque(layout) || program.tables().types[type].kind <= TypeKind::entity) return RUSE_OK;
  const FirstLayouts::Row now = FirstLayouts::describe(program, kind, name, type);
  const FirstLayouts::Row* first = world->host->first_layouts.find_other(now);
  if (first == nullptr || first->size != now.size) return RUSE_OK;
  return fail(&world->error, RUSE_ERROR_TYPE,
              {"a reload has changed the layout of `", program.short_name(name),
               "`, so the game's type no longer means the same"});
}

}  // namespace

ruse_status fail_for_type(ruse_world* world, const char* name, uint32_t type, const Expected& expected) {
  const Program& program = world_of(world).program;
  char spelled[256];
  Text text(spelled, sizeof spelled);
  write_type(text, program, type);
  if (expected.name != nullptr)
    return fail(&world->error, RUSE_ERROR_TYPE, {"`", name, "` is `", spelled, "`, not `", expected.name, "`"});
  return fail(&world->error, RUSE_ERROR_TYPE,
              {"`", name, "` is `", spelled, "`, of ", program.size_of(type), " bytes, not ", expected.size});
}

ruse_status fail_for_stride(ruse_world* world, size_t stride, size_t size) {
  return fail(&world->error, RUSE_ERROR_ARGUMENT, {"a stride of ", stride, " bytes does not suit values of ", size});
}

ruse_status check_key_layout(ruse_world* world, uint32_t key, const ruse_layout* layout) {
  const Program& program = world_of(world).program;
  const KeyInfo& info = program.tables().keys[key];
  char difference[512];
  Text text(difference, sizeof difference);
  if (!matches_layout(program, info.type, layout, program.name_of(info), 0, text))
    return fail(&world->error, RUSE_ERROR_TYPE, difference);
  RUSE_TRY(check_history(world, NameKind::key, info.name, info.type, layout));
  world->host->used_layouts.of_key(key).store(layout, std::memory_order_relaxed);
  return RUSE_OK;
}

ruse_status check_event_layout(ruse_world* world, uint32_t event, const ruse_layout* layout) {
  const Program& program = world_of(world).program;
  const EventInfo& info = program.tables().events[event];
  const View<FieldInfo> fields = program.tables().fields[program.tables().types[info.fields_type].fields];
  const char* name = program.name_of(info);
  char difference[512];
  Text text(difference, sizeof difference);
  bool matches = false;
  if (layout->kind == RUSE_TYPE_STRUCT) {
    Text unwanted(nullptr, 0);
    matches = matches_layout(program, info.fields_type, layout, name, info.name, text) ||
              (fields.size() == 1 && matches_layout(program, fields[0].type, layout, name, 0, unwanted));
  } else if (fields.size() == 1) {
    matches = matches_layout(program, fields[0].type, layout, name, 0, text);
  } else {
    // Such as a vec3 for three floats.
    const ruse_layout any = {RUSE_TYPE_STRUCT, layout->size};
    matches = matches_layout(program, info.fields_type, &any, name, 0, text);
  }
  if (!matches) return fail(&world->error, RUSE_ERROR_TYPE, difference);
  if (layout->size != program.event_size(event))
    return fail_for_type(world, name, info.fields_type, of_size(layout->size));
  RUSE_TRY(check_history(world, NameKind::event, info.name, info.fields_type, layout));
  world->host->used_layouts.of_event(event).store(layout, std::memory_order_relaxed);
  return RUSE_OK;
}

ruse_status submit_value(ruse_world* world, const Request& request, uint32_t name, uint32_t type, const void* value) {
  World& inner = world_of(world);
  uint8_t* copy = inner.workers[world->index].value();
  copy_bytes(copy, value, inner.program.size_of(type));
  Scrubber scrubber(inner.state);
  const bool whole = scrubber.scrub(type, copy);
  if (scrubber.flaw() != nullptr)
    return fail(&world->error, RUSE_ERROR_TYPE, {"`", inner.program.short_name(name), "` was given ", scrubber.flaw()});
  if (!whole) return RUSE_OK;
  return request.kind == RequestKind::post ? submit_event(*world, request, copy) : submit(*world, request, copy);
}

}  // namespace ruse::vm
