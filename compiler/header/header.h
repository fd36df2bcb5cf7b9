// A program as C sees it. What is written here is valid as C99 and as C++11, and as their later versions.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "ruse.h"

namespace ruse::header {

// For both, `name` starts every C name, and has passed check_program_name.

// Declares the program's types, externs, keys and events. It changes only when they do.
std::string write_header(const ruse_program* program, std::string_view name);

// Holds the bytecode, and defines the loader that the header declares, as an object file would.
std::string write_embedded_bytecode(std::span<const uint8_t> bytecode, std::string_view name);

}  // namespace ruse::header
