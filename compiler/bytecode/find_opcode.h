#pragma once

#include <optional>
#include <span>

#include "vm/format/instruction.h"

namespace ruse::bytecode {

// The opcode for this operation with just these operands, if there is one.
std::optional<vm::Opcode> find_opcode(vm::Operation operation, std::span<const vm::OperandKind> kinds);

}  // namespace ruse::bytecode
