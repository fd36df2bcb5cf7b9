// The three kinds of function that native code has:
//
//   a shared copy   what calls that are not inlined go to, from agents of any type
//   an entry        a vm::NativeEntry
//   visits          a vm::NativeVisits
#pragma once

#include <string>

#include "compiler/native/generate/function_writer.h"

namespace ruse::native {

Prototype prototype_of_shared_copy(const Unit& unit, uint32_t function);
Prototype prototype_of(const Unit& unit, const Definition& definition);

// The text of all the piece's definitions, in the unit's language.
std::string write_definitions(Unit& unit, const Piece& piece);

}  // namespace ruse::native
