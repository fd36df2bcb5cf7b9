// What the project's own tools need beyond ruse.h. A game needs none of it.
#pragma once

#include <cstdint>

#include "vm/core/context.h"
#include "vm/format/image.h"
#include "vm/include/ruse.h"

namespace ruse::vm {

const Image& image_of(const ruse_program* program);

// Has the world take any row of its program's tables as a handle, also after a reload that has renumbered them.
void trust_rows(ruse_world* world);
// Has a reload or a load leave stopped agents as they are, for a program that differs only in its tests or its engine.
void keep_faults(ruse_world* world, bool keeps);

// Hears of each trace point, a row of `traces`, in a program that was built with them.
using TraceHook = void (*)(void* user, ruse_entity agent, uint32_t trace, int64_t argument, const uint8_t* values);
void set_trace_hook(ruse_world* world, TraceHook hook, void* user);

// Hears of each event just before it is delivered.
using EventHook = void (*)(void* user, ruse_entity agent, ruse_event event, const uint8_t* fields);
void set_event_hook(ruse_world* world, EventHook hook, void* user);

// An agent's bytes, which start with its AgentHeader; null if it is gone. They move when agents are spawned.
uint8_t* bytes_of(ruse_world* world, ruse_entity agent);

// As ruse_value_format, but as a script spells the value; and the text of a row of `formats`, with its values.
size_t format_as_source(const ruse_world* world, ruse_type type, const void* value, char* text, size_t size);
size_t format_print(const ruse_world* world, uint32_t format, const uint8_t* values, char* text, size_t size);

// Whether the agent runs one of these nodes, with first arguments that are the fields of a structure. It is what a
// script's `self is` asks.
bool is_running(ruse_world* world, ruse_entity agent, View<uint32_t> nodes, ruse_type type, const uint8_t* arguments);

}  // namespace ruse::vm
