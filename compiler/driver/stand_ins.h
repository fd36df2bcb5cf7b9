#pragma once

#include "compiler/ir/ir.h"
#include "compiler/model/model.h"
#include "compiler/syntax/diagnostics.h"

namespace ruse::driver {

// For a module that was lowered without stand-ins: a warning for each extern that an agent can reach and that has one.
// In development these run without the game, so they are the ones that it may have forgotten.
syntax::Diagnostics report_stand_ins(const model::Program& program, const ir::Module& module);

}  // namespace ruse::driver
