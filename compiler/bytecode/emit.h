#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/ir/ir.h"

namespace ruse::bytecode {

struct Emitted {
  std::vector<uint8_t> image;  // empty if there is an error
  std::string error;           // the limit of the format that the program is over
  uint32_t position = 0;       // of the error: a row of the module's `positions`
};

// Turns a valid module, optimised or not, into an image. Entries keep their numbers.
Emitted emit(const ir::Module& module);

}  // namespace ruse::bytecode
