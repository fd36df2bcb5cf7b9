// Types and externs as scripts and bindings spell them.
#pragma once

#include "vm/runtime/base/text.h"
#include "vm/runtime/program/program.h"

namespace ruse::vm {

// Null for a type that has a name or parts.
const char* builtin_name(TypeKind kind);
void write_type(Text& text, const Program& program, uint32_t type);
void write_signature(Text& text, const Program& program, const ExternInfo& declared);

// Whether a binding's signature, such as "fn(entity, reach: float) -> bool", describes the extern.
bool signature_matches(const Program& program, const ExternInfo& declared, const char* signature);

// Whether two programs' types have the same parts in the same places, so that the game can take one for the other.
bool same_layout(const Program& program, uint32_t type, const Program& other, uint32_t other_type);
// Of two such types: whether a value of the first means the same as one of the other, with no member or field moved.
bool same_meaning(const Program& program, uint32_t type, const Program& other, uint32_t other_type);

}  // namespace ruse::vm
