// The numbers that stand for a program's string literals.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ruse::lower {

struct LiteralNumbers {
  std::vector<uint32_t> numbers;  // by string
  // Strings whose hashes clash. The runtime finds a text by stepping on from its hash until it meets a free number, so
  // these must be in the image even if no code uses them.
  std::vector<uint32_t> clashing;
};

LiteralNumbers number_literals(const std::vector<std::string>& strings);

}  // namespace ruse::lower
