// Compiling a recorded program again.
#pragma once

#include <span>
#include <string>

#include "compiler/driver/program.h"

namespace ruse::tools {

struct Rebuilt {
  syntax::Sources sources;
  driver::Program program;
};

// Options that read these files, by their recorded names, and no others. The sources must outlive them.
inline driver::Options options_to_read(const syntax::Sources& sources) { return {.stored = &sources}; }

// Builds the file so that it can run in the place of the bytecode. Throws a Failure if it does not compile, or if its
// agents are laid out otherwise.
Rebuilt rebuild(const std::string& path, driver::Options options, driver::Engine engine,
                std::span<const uint8_t> bytecode);

}  // namespace ruse::tools
