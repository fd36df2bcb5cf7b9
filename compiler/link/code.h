// Adds an object's code to the program's, with the rows that it names changed to the program's.
#pragma once

#include "compiler/bytecode/parts.h"
#include "compiler/link/relocation.h"

namespace ruse::link {

void add_bytecode(bytecode::CodeTables& program, const bytecode::CodeTables& object, const Relocation& to);
// Completes that, for the instructions that it has added.
void relocate_code(std::span<uint8_t> code, const Relocation& to);
void add_ir(ir::Module& program, ir::Module module, uint32_t group, const Relocation& to);

}  // namespace ruse::link
