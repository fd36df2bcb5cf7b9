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

// These two show the diagnostics, and go on only with a compilation that succeeded.
void require_success(const driver::Compilation& compilation);
driver::Compilation compile_or_fail(const std::string& path, const driver::Options& options);
std::vector<std::string> find_sources_or_fail(const std::vector<std::string>& paths);

// The path `-` is standard output.
void write_output(const std::string& path, std::string_view bytes);

// All of it, or else a little more than the limit.
std::string read_standard_input(size_t limit);

// For the rest, the path `-` is standard input.

// Whether it is a pipe or a device, which cannot be read again.
bool is_stream(const std::string& path);
std::string read_input(const std::string& path);
// Of bytecode, the result has only the image. The diagnostics are left to the caller.
driver::Compilation compile_or_read_bytecode(const std::string& path, driver::Options options);
// The same for bytes that have been read from that path already.
driver::Compilation compile_bytes(const std::string& path, const std::string& bytes, driver::Options options);

}  // namespace ruse::tools
