// Random well-typed programs that use every construct of the language.
#pragma once

#include <cstdint>
#include <string>

namespace ruse::fuzz {

// `size` is about how many statements a behaviour has, and three times how many behaviours there may be.
// A patch is the same program with one declaration written anew. Each statement has a line of its own.
// One program in three has modules, and is for `compile_text`; one in four has a test.
std::string generate_program(uint64_t seed, int size, bool is_patch);

}  // namespace ruse::fuzz
