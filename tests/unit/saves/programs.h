// The skirmish's script, edited and compiled.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "compiler/driver/program.h"

namespace ruse::tests {

// Each text, which must be there, and what takes its place wherever it is.
using Edits = std::vector<std::pair<std::string, std::string>>;

std::string read_test_file(const std::string& name);

// The VM stands in for native code in a build without LLVM.
driver::Program compile_skirmish(const Edits& edits, driver::Engine engine = driver::Engine::vm,
                                 lower::Tracing tracing = lower::Tracing::none);
// Unedited, and compiled once.
const driver::Program& skirmish(driver::Engine engine = driver::Engine::vm);

// It changes a running action, a state, a key's place and a string's number.
extern const Edits patch;

}  // namespace ruse::tests
