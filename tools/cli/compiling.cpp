#include "tools/cli/compiling.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "compiler/driver/cache.h"
#include "compiler/driver/files.h"
#include "compiler/driver/program.h"
#include "compiler/syntax/decode.h"
#include "tools/common/files.h"
#include "tools/terminal/diagnostics.h"

namespace ruse::tools {
namespace {

constexpr const char* standard_input = "/dev/stdin";

// Source has a far lower limit than bytecode. This reads a little past the limit at most, so an endless file ends.
std::string read_program(const std::string& path) {
  std::ifstream file(path == "-" ? standard_input : path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> chunk;
  while (file && bytes.size() <= (driver::is_bytecode(bytes) ? driver::max_file_bytes : syntax::max_source_bytes)) {
    file.read(chunk.data(), chunk.size());
    bytes.append(chunk.data(), file.gcount());
  }
  if (!file && !file.eof()) throw Failure(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  return bytes;
}

}  // namespace

void add_import_option(Options& options, std::vector<std::string>& folders) {
  options.add("-I DIR", folders, "Also look for imports in this folder; may be repeated");
}

void add_compiler_options(Options& options, driver::Options& compiler) {
  compiler.cache_folder = driver::default_cache_folder();
  add_import_option(options, compiler.import_folders);
  options.add({"--no-optimise,--no-optimize", "Skip the optimiser; the results are the same",
               [&compiler](const std::string&) { compiler.optimise = false; }});
}

void require_success(const driver::Compilation& compilation) {
  show_diagnostics(compilation.diagnostics, compilation.sources);
  if (!compilation.succeeded()) throw Failure("");
}

driver::Compilation compile_or_fail(const std::string& path, const driver::Options& options) {
  driver::Compilation compilation = driver::compile(path, options);
  require_success(compilation);
  return compilation;
}

std::vector<std::string> find_sources_or_fail(const std::vector<std::string>& paths) {
  std::string error;
  std::optional<std::vector<std::string>> sources = driver::find_sources(paths, error);
  if (!sources) throw Failure(error);
  return std::move(*sources);
}

void write_output(const std::string& path, std::string_view bytes) {
  if (path == "-") return Console::out.write_data(bytes);
  write_or_fail(path, bytes);
}

bool is_stream(const std::string& path) {
  std::error_code ignored;
  return path == "-" || std::filesystem::is_other(path, ignored);
}

std::string read_input(const std::string& path) { return read_or_fail(path == "-" ? standard_input : path); }

driver::Compilation compile_or_read_bytecode(const std::string& path, driver::Options options) {
  if (!is_stream(path) && !driver::is_bytecode(driver::peek_file(path, 16))) return driver::compile(path, options);
  // A pipe can be read only once, so what is source is handed on to the compiler.
  return compile_bytes(path, read_program(path), std::move(options));
}

driver::Compilation compile_bytes(const std::string& path, const std::string& bytes, driver::Options options) {
  if (driver::is_bytecode(bytes)) return {.files_read = {path}, .image = {bytes.begin(), bytes.end()}};
  options.overlay = [&](const std::string& wanted) { return wanted == path ? std::optional(bytes) : std::nullopt; };
  return driver::compile(path, options);
}

}  // namespace ruse::tools
