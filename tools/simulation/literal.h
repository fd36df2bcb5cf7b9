// Values as the command line gives them: spelled out, or named by one of the script's constants.
#pragma once

#include <optional>
#include <string_view>

#include "compiler/literal/literal.h"
#include "ruse.h"

namespace ruse::tools {

using literal::Literal;
using literal::literal_of;
using literal::parse_time;

// These take the checked script, or null for bytecode, which has no constants. They throw a Failure.

// Reads a value as a script would spell it, but the dot and the quotes may be left out, and `spawn` is an entity.
Literal parse_literal(std::string_view text, const model::Type& type, const model::Program* script);
// A time, spelled out or named.
std::optional<ruse_time> find_time(std::string_view text, const model::Program* script);

}  // namespace ruse::tools
