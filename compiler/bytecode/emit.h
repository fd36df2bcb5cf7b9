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
