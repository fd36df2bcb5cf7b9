#pragma once

#include "compiler/ir/specialise/facts.h"

namespace ruse::ir {

// The result of an operation on one or two values, if constants, an identity or the facts give it; else `none`.
Value simplify(Op op, Type type, Value a, Value b, const Facts& facts, Constants& constants);

// What a load gives, if it is from the constants or the facts have it; else `none`.
Value known_contents(Width width, const Address& at, const Facts& facts, const Module& module, Constants& constants);

}  // namespace ruse::ir
