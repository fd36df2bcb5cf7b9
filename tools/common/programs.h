// Loading a program, or throwing a Failure with the reason.
#pragma once

#include <cstdint>
#include <span>

#include "compiler/driver/program.h"

namespace ruse::tools {

driver::Program load_or_fail(const driver::Compilation& compilation, driver::Engine engine = driver::Engine::vm);
driver::Program load_or_fail(std::span<const uint8_t> bytecode);

}  // namespace ruse::tools
