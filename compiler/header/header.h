// A program as C and C# see it. The C is valid as C99 and as C++11, the C# as C# 7.2, and both as later versions.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "ruse.h"

namespace ruse::header {

// For each, `name` starts every C name, and has passed check_program_name.

// Declares the program's types, externs, keys and events. It changes only when they do.
std::string write_header(const ruse_program* program, std::string_view name);

// The same declarations for the C# library, in a class that is named after the program: `BossScript` for "boss".
std::string write_csharp(const ruse_program* program, std::string_view name);

// The name by which bindings find a key. Another module may come to have a key of the same name, but not a sense.
inline const char* lookup_name(const ruse_key_info& key) {
  return key.kind == RUSE_KEY_SENSE || key.kind == RUSE_KEY_WORLD_SENSE ? key.name : key.full_name;
}

// Holds the bytecode, and defines the loader that the header declares, as an object file would.
std::string write_embedded_bytecode(std::span<const uint8_t> bytecode, std::string_view name);

}  // namespace ruse::header
