// A whole program in LLVM's text, which is quicker to build against than its C++ API and easier to read than its C one.
#pragma once

#include <span>
#include <string>

#include "compiler/native/native.h"
#include "compiler/native/target.h"

namespace ruse::native {

std::string write_program(const ir::Module& module, std::span<const uint8_t> bytecode, const Target& target,
                          const Options& options);

}  // namespace ruse::native
