#include "tools/common/programs.h"

#include "tools/common/failure.h"

namespace ruse::tools {

driver::Program load_or_fail(const driver::Compilation& compilation, driver::Engine engine) {
  std::string error;
  driver::Program program = driver::load_program(compilation, engine, error);
  if (!program) throw Failure(error);
  return program;
}

driver::Program load_or_fail(std::span<const uint8_t> bytecode) {
  std::string error;
  driver::Program program = driver::load_bytecode(bytecode, error);
  if (!program) throw Failure(error);
  return program;
}

}  // namespace ruse::tools
