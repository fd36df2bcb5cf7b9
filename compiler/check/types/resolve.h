// From a type as it is written to the type that it means.
#pragma once

#include "compiler/check/state/body.h"

namespace ruse::check {

const Type* resolve_type(Body& body, const syntax::Type& written);

// The type itself; or `unknown`, with an error, if its values are too big or too deeply nested.
const Type* within_limits(Body& body, const Type* type, Span span);

// Refuses a plain `entity` in what outlives a tick. `holder` is "a key" or the like.
const Type* lasting_type(Body& body, const Type* type, const Name& name, const syntax::Type* written,
                         std::string_view holder);

}  // namespace ruse::check
