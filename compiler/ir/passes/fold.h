#pragma once

#include <optional>

#include "compiler/ir/ir.h"

namespace ruse::ir {

// The result of an operation on constants, if it is one that depends on nothing else and does not fault.
std::optional<Operand> fold(Op op, const Operand& a, const Operand& b);

}  // namespace ruse::ir
