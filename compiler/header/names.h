// The C names of a program's parts, on which its header and its object file must agree.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ruse::header {

// Letters, digits and `_` stay, other ASCII becomes `_`, and each other byte becomes two hexadecimal digits after an x.
std::string c_identifier(std::string_view text);

// A name for the program in this file: "enemies/fire boss.ruse" gives "fire_boss".
std::string default_program_name(std::string_view path);

// Empty if C names can start with `name`; else what is wrong with it.
std::string check_program_name(std::string_view name);

// What an object file exports: a vm::NativeProgram, and the function that loads it. C source exports only the second.
std::string program_symbol(std::string_view program);
std::string loader_symbol(std::string_view program);

// The game's functions for an extern: one for a `fn`, and two for an action.
enum class ExternPart : uint8_t { function, start, end };
std::string extern_symbol(std::string_view program, std::string_view name, ExternPart part);

}  // namespace ruse::header
