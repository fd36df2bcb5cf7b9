#pragma once

#include <string>

#include "compiler/syntax/source.h"

namespace ruse::lower {

// Thrown where a checked program turns out to be too large. The driver reports it.
struct OverLimit {
  syntax::Span span;
  std::string message;
  std::string help;
};

inline constexpr uint32_t max_nesting = 256;

}  // namespace ruse::lower
