// How LLVM's text spells things.
#pragma once

#include <string>
#include <string_view>

#include "compiler/ir/ir.h"

namespace ruse::native {

// A name such as %7, or a constant.
using Value = std::string;

std::string_view llvm_type(ir::Type type);
Value llvm_constant(const ir::Operand& constant);

// What goes between double quotes.
std::string llvm_escaped(std::string_view bytes);

}  // namespace ruse::native
