// The three kinds of LLVM function that a program has. Each call gives the text of one definition.
#pragma once

#include <string>

#include "compiler/native/generate/unit.h"

namespace ruse::native {

// What calls that are not inlined go to, from agents of any type.
std::string define_shared_copy(Unit& unit, uint32_t function);
// Its result, symbol and parameters, for a declaration.
std::string head_of_shared_copy(const Unit& unit, uint32_t function);

// A vm::NativeEntry.
std::string define_entry(Unit& unit, uint32_t function, const std::string& symbol);

// A vm::NativeVisits.
std::string define_visits(Unit& unit, uint32_t agent_type, const std::string& symbol);

}  // namespace ruse::native
