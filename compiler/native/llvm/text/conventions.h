// What each platform asks of all code that is linked into a program, beyond the calling convention.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/native/target.h"

namespace ruse::native {

// The attributes of every function that reaches the object file.
std::string function_attributes(const Target& target);

// The nodes of !llvm.module.flags from which LLVM writes the object's notes.
std::vector<std::string_view> protection_flags(const Target& target);

}  // namespace ruse::native
