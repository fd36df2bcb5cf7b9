// A program of several files as one text, in which a line `// file PATH` starts each but the main one.
#pragma once

#include <string>
#include <string_view>

#include "compiler/driver/compile.h"

namespace ruse::fuzz {

inline constexpr std::string_view file_mark = "// file ";

// Nothing is read from the disk.
driver::Compilation compile_text(std::string_view text, driver::Options options);

}  // namespace ruse::fuzz
