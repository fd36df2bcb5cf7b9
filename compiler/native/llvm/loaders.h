// The two ways to get the program in some object files into this process.
#pragma once

#include <span>
#include <string>

#include "compiler/native/native.h"

namespace ruse::native {

LoadedProgram load_with_orc(std::span<const std::string> objects, const std::string& symbol);
LoadedProgram load_with_system_linker(std::span<const std::string> objects, const std::string& symbol);

}  // namespace ruse::native
