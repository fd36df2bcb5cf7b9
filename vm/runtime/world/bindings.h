// Giving a program's externs the game's functions.
#pragma once

#include "vm/runtime/world/host.h"

namespace ruse::vm {

inline bool is_bound(const Binding& binding) { return binding.function != nullptr || binding.start != nullptr; }

// Fills the world's bindings from the game's, or reports all that are missing or mistyped, and missing hooks.
ruse_status bind_externs(World& world, ruse_error* error);

// The extern that a binding is for, also in a save's own program, where it may have been in another module.
uint32_t find_extern(const Program& program, const char* name);

// Starts a line of a report: "boss.ruse:8: `Attack` is `action(move: Move)`, but ".
void start_extern_problem(Text& report, const Program& program, const ExternInfo& declared);

// Whether the extern's arguments and result have these layouts. If not, this adds a line to the report.
bool check_extern_layouts(Text& report, const Program& program, const ExternInfo& declared,
                          const ruse_layout* arguments, const ruse_layout* result);

}  // namespace ruse::vm
