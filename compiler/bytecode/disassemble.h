#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "vm/format/image.h"

namespace ruse::bytecode {

// The text of a line of source, counted from 1; empty if it is not to be had.
using SourceLine = std::function<std::string(std::string_view file, uint32_t line)>;

// Every function of an image (see open.h), each run of instructions under the line that it came from.
std::string disassemble(const vm::Image& image, const SourceLine& source_line = {});

}  // namespace ruse::bytecode
