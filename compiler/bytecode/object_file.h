// An object as bytes, for a cache. Only the compiler that wrote them reads them, so they have no version.
#pragma once

#include <string>
#include <string_view>

#include "compiler/bytecode/parts.h"

namespace ruse::bytecode {

std::string write_object(const Object& object);
// The bytes must be just what `write_object` gave.
Object read_object(std::string_view bytes);

}  // namespace ruse::bytecode
