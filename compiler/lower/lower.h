// The meaning of the language: from a checked program to IR and its tables.
#pragma once

#include <cstdint>

#include "compiler/ir/ir.h"
#include "compiler/lower/tables/limit.h"
#include "compiler/model/model.h"
#include "compiler/syntax/source.h"

namespace ruse::lower {

// Which trace points the code has: see vm::TraceKind. Agents are laid out alike, and behave alike, at every level.
enum class Tracing : uint8_t { none, timeline, explain, debug };

struct Options {
  Tracing tracing = Tracing::none;
  bool tests = false;
  bool stand_ins = true;    // without them, an extern that the game does not bind is a fault
  bool source_text = true;  // false leaves out what quotes the script: waits, steps, options and conditions
  // Agents hold the same bytes, and do the same, as under version 1. Only that can explain one of its recordings.
  bool as_version_1 = false;
};

// Throws an OverLimit if an agent, a value or a function is over one. For a large program, see groups/groups.h.
ir::Module lower(const model::Program& program, const syntax::Sources& sources, const Options& options);

}  // namespace ruse::lower
