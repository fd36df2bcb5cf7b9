// Names and texts as C# spells them.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "compiler/header/writer/scope.h"

namespace ruse::header::csharp {

// "can_see" gives "CanSee" and "canSee", and "imp.rage" gives "ImpRage". What is not ASCII is spelled as in C, since
// compilers differ in how much of Unicode they know.
std::string pascal_case(std::string_view name);
std::string camel_case(std::string_view name);

// For the members of a type, which can have neither its name nor that of a member of `object`; nor one of `taken`.
Scope member_scope(std::string_view type_name, std::initializer_list<std::string_view> taken = {});
// For the parameters of a method.
Scope parameter_scope(std::initializer_list<std::string_view> taken);

// A string literal. The text is UTF-8.
std::string string_literal(std::string_view text);

// With two more spaces before each line that is not empty.
std::string indented(std::string_view lines);

}  // namespace ruse::header::csharp
