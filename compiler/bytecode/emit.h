// The back end for the VM. Each function goes through four stages:
//
//   instruction_selector.h  turns IR into operations; instruction_builder.h then picks an opcode for each
//   register_allocator.h    lets values that are never live together share a register
//   tolls.h                 adds the checks that bound how long code can run
//   assembler.h             fuses runs of instructions, and encodes them
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "compiler/bytecode/parts.h"

namespace ruse::bytecode {

struct Emitted {
  Object object;          // empty if there is an error
  std::string error;      // the limit of the format that the program is over
  uint32_t position = 0;  // of the error: a row of the module's `positions`
};

// Gives the code to emit for one of the module's functions: its own, or a faster form. It is asked once at most for
// each.
using CodeOf = std::function<const ir::Function&(uint32_t function)>;

// Turns what a valid module's entries reach into bytecode. Entries keep their numbers.
Emitted emit(const ir::Module& module, const CodeOf& code_of);

// The error for a program that no image can hold.
std::string too_large();

}  // namespace ruse::bytecode
