#include "vm/runtime/tooling.h"

#include "vm/runtime/program/questions.h"
#include "vm/runtime/state/display.h"
#include "vm/runtime/world/checks.h"

namespace ruse::vm {

const Image& image_of(const ruse_program* program) { return program->image; }

void trust_rows(ruse_world* world) { world->host->trusts_rows = true; }
void keep_faults(ruse_world* world, bool keeps) { world->host->keeps_faults = keeps; }

void set_trace_hook(ruse_world* world, TraceHook hook, void* user) { world->host->on_trace = {hook, user}; }

void set_event_hook(ruse_world* world, EventHook hook, void* user) { world->host->on_event = {hook, user}; }

uint8_t* bytes_of(ruse_world* world, ruse_entity agent) {
  const Agent found = world_of(world).state.find_agent(agent);
  return found ? found.bytes() : nullptr;
}

size_t format_as_source(const ruse_world* world, ruse_type type, const void* value, char* text, size_t size) {
  Text out(text, size);
  write_value(out, world_of(world).state, type, static_cast<const uint8_t*>(value), Spelling::source);
  return out.length();
}

size_t format_print(const ruse_world* world, uint32_t format, const uint8_t* values, char* text, size_t size) {
  Text out(text, size);
  write_print(out, world_of(world).state, world_of(world).program.tables().formats[format], values);
  return out.length();
}

bool is_running(ruse_world* world, ruse_entity agent, View<uint32_t> nodes, ruse_type type, const uint8_t* arguments) {
  const Agent found = world_of(world).state.find_agent(agent);
  int64_t work = 0;
  return found && runs_any(world_of(world).program, found.type(), found.bytes(), {nodes, type, arguments}, work);
}

}  // namespace ruse::vm
