// The C names of a program's parts, on which its header and its object file must agree.
#pragma once

#include <string>
#include <string_view>

namespace ruse::header {

// Letters, digits and `_` stay, other ASCII becomes `_`, and each other byte becomes two hexadecimal digits after an x.
std::string c_identifier(std::string_view text);

// A name for the program in this file: "enemies/fire boss.ruse" gives "fire_boss".
std::string default_program_name(std::string_view path);

// Empty if C names can start with `name`; else what is wrong with it.
std::string check_program_name(std::string_view name);

// PROGRAM_NAME, and then _SUFFIX if there is one.
std::string c_name(std::string_view program, std::string_view name, std::string_view suffix = {});

inline std::string program_symbol(std::string_view program) { return c_name(program, "program"); }

}  // namespace ruse::header
