// Runs one program in several ways, which must agree and keep the laws.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace ruse::fuzz {

// Which native code a trial compares with the VM.
enum class Native : uint8_t {
  none,
  llvm,  // the JIT, and for every eighth seed ahead of time
  c,
};

struct Trial {
  uint64_t seed = 0;
  std::string source;
  std::string patch;  // if there is one, it is reloaded half way
  Native native = Native::none;
};

struct Counts {
  uint64_t programs = 0, lines = 0, runs = 0, ticks = 0, frames = 0, written_out = 0, in_groups = 0;
  uint64_t modules_left_out = 0;  // of cached builds
};

Trial generate_trial(uint64_t seed, int size, Native native);

// What the game sees of one run, without the lines and stacks that depend on how the program is written.
std::optional<std::string> trace_of(const Trial& trial);

// Empty if all is well. Otherwise its first line is the kind of failure, which shrinking keeps, and the rest details.
std::string run_trial(const Trial& trial, Counts& counts);

}  // namespace ruse::fuzz
