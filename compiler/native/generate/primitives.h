#pragma once

#include <string>

namespace ruse::native {

// The small primitives of vm/core, and the intrinsics in use, in LLVM's text.
std::string write_primitives();

}  // namespace ruse::native
