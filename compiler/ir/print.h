#pragma once

#include <string>

#include "compiler/ir/ir.h"

namespace ruse::ir {

// The IR as text, for people.
std::string print(const Module& module);
std::string print(const Function& function);
std::string print(const Instruction& instruction);

}  // namespace ruse::ir
