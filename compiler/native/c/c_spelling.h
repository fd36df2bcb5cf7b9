// How generated C spells things.
#pragma once

#include <string>
#include <string_view>

#include "compiler/native/generate/function_writer.h"

namespace ruse::native {

std::string_view c_type(Scalar type);
// What the prelude's functions for this type end in.
std::string_view c_suffix(Scalar type);
// For one of a Partition's symbols.
std::string c_symbol(std::string_view symbol);
// The result, the name and the parameters.
std::string c_prototype(const Prototype& prototype);

}  // namespace ruse::native
