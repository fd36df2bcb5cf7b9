// What the commands that compile have in common.
#pragma once

#include <string>
#include <vector>

#include "compiler/driver/compile.h"
#include "tools/cli/command.h"

namespace ruse::tools {

// -I
void add_import_option(Options& options, std::vector<std::string>& folders);
// -I and --no-optimise.
void add_compiler_options(Options& options, driver::Options& compiler);

// These throw a Failure.

// Shows the diagnostics, and gives only a compilation that succeeded.
driver::Compilation compile_or_fail(const std::string& path, const driver::Options& options);
std::vector<std::string> find_sources_or_fail(const std::vector<std::string>& paths);

// The path `-` is standard output.
void write_output(const std::string& path, std::string_view bytes);

// The bytes of a file of bytecode, or nothing if it is anything else.
std::optional<std::vector<uint8_t>> read_if_bytecode(const std::string& path);

}  // namespace ruse::tools
