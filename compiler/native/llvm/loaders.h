// The two ways to get an object file's program into this process.
#pragma once

#include <string>

#include "compiler/native/native.h"

namespace ruse::native {

LoadedProgram load_with_orc(const std::string& object, const std::string& symbol);
LoadedProgram load_with_system_linker(const std::string& object, const std::string& symbol);

}  // namespace ruse::native
