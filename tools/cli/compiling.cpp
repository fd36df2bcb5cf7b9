#include "tools/cli/compiling.h"

#include <fmt/core.h>

#include "compiler/driver/files.h"
#include "compiler/driver/program.h"
#include "tools/common/files.h"
#include "tools/terminal/diagnostics.h"

namespace ruse::tools {

void add_import_option(Options& options, std::vector<std::string>& folders) {
  options.add("-I DIR", folders, "Also look for imports in this folder; may be repeated");
}

void add_compiler_options(Options& options, driver::Options& compiler) {
  add_import_option(options, compiler.import_folders);
  options.add({"--no-optimise", "Skip the optimiser; the results are the same",
               [&compiler](const std::string&) { compiler.optimise = false; }});
}

driver::Compilation compile_or_fail(const std::string& path, const driver::Options& options) {
  driver::Compilation compilation = driver::compile(path, options);
  show_diagnostics(compilation.diagnostics, compilation.sources);
  if (!compilation.succeeded()) throw Failure("");
  return compilation;
}

std::vector<std::string> find_sources_or_fail(const std::vector<std::string>& paths) {
  std::string error;
  std::optional<std::vector<std::string>> sources = driver::find_sources(paths, error);
  if (!sources) throw Failure(error);
  return std::move(*sources);
}

void write_output(const std::string& path, std::string_view bytes) {
  if (path == "-") return Console::out.write(bytes);
  write_or_fail(path, bytes);
}

std::optional<std::vector<uint8_t>> read_if_bytecode(const std::string& path) {
  if (!driver::is_bytecode(driver::peek_file(path, 16))) return std::nullopt;
  const std::string bytes = read_or_fail(path);
  return std::vector<uint8_t>(bytes.begin(), bytes.end());
}

}  // namespace ruse::tools
