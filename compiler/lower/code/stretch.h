// A loop turn or a call pays for so many parts of code: statements, expressions, and those of the steps that start.
// Code that is longer burns fuel of its own. Parts are counted in the script, so that all builds of it burn alike.
#pragma once

#include <cstddef>
#include <cstdint>

#include "compiler/lower/code/code.h"

namespace ruse::lower {

inline constexpr uint64_t parts_per_turn = 512;
inline constexpr uint64_t parts_per_start = 32;

// The code from here on. It must start where code can fault.
class Stretch {
 public:
  explicit Stretch(Code& code);

  // If too many parts have been written since Frame::unpaid_parts was `since`, they are paid for at the start.
  void pay_if_long(uint64_t since) const;
  void pay_if_long() const { pay_if_long(parts_before_); }

 private:
  Code& code_;
  BlockId block_;
  size_t place_;
  uint32_t position_;
  uint64_t parts_before_;
};

}  // namespace ruse::lower
