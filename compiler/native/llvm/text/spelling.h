// How LLVM's text spells things.
#pragma once

#include <string>
#include <string_view>

#include "compiler/native/generate/function_writer.h"
#include "compiler/native/target.h"

namespace ruse::native {

std::string_view llvm_type(Scalar type);
std::string llvm_float(float number);
uint64_t bytes_on(const Target& target, Offset offset);
// The result, the symbol and the parameters.
std::string llvm_prototype(const Prototype& prototype, const Target& target);

// What goes between double quotes.
std::string llvm_escaped(std::string_view bytes);

}  // namespace ruse::native
