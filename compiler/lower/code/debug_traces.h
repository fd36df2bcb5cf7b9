// The trace points of a build for the debugger: statements, their variables, and calls of functions.
#pragma once

#include "compiler/lower/code/code.h"

namespace ruse::lower {

void trace_statement(Code& code, const model::Statement& statement);
void trace_declaration(Code& code, const model::Variable& variable);
void trace_entry(Code& code, const model::Function& function, const std::vector<Value>& arguments);
void trace_return(Code& code);

// Showing a local is no use of it. If it were, the local would outlast waits, and the agent's layout would change.
bool is_local_trace(const Code& code, const ir::Instruction& instruction);

}  // namespace ruse::lower
