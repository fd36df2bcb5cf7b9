// The scripts of ../workloads as programs that a game can run.
#pragma once

#include <string>
#include <string_view>

#include "bench/project/project.h"
#include "compiler/driver/compile.h"
#include "compiler/driver/program.h"

namespace ruse::bench {

// These throw a std::runtime_error on failure.

std::string workload_text(std::string_view file);
driver::Compilation compile_project(const Project& project, driver::Options options = {});
driver::Program load_bytecode(const driver::Compilation& compilation);

// `script` is a file's name without its ending.
driver::Program bytecode_program(std::string_view script);
// From the object file that `ruse build` made when this program was built.
driver::Program native_program(std::string_view script);
// Likewise, from the C that it wrote.
driver::Program c_program(std::string_view script);

inline constexpr bool has_native_programs = RUSE_BENCH_NATIVE;

}  // namespace ruse::bench
