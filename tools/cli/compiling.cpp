#include "tools/cli/compiling.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "compiler/driver/cache.h"
#include "compiler/driver/files.h"
#include "compiler/driver/program.h"
#include "compiler/platform/files.h"
#include "compiler/platform/streams.h"
#include "compiler/syntax/decode.h"
#include "tools/common/files.h"
#include "tools/terminal/diagnostics.h"

namespace ruse::tools {
namespace {

// Source has a far lower limit than bytecode. This reads a little past the limit at most, so an endless file ends.
std::string read_program(const std::string& path) {
  const auto has_room = [](const std::string& bytes) {
    return bytes.size() <= (driver::is_bytecode(bytes) ? driver::max_file_bytes : syntax::max_source_bytes);
  };
  std::string bytes;
  if (path == "-") {
    bytes = read_standard_input(syntax::max_source_bytes);
    if (bytes.size() > syntax::max_source_bytes && has_room(bytes))
      bytes += read_standard_input(driver::max_file_bytes - bytes.size());
    return bytes;
  }
  const platform::File file = platform::open_file(path, platform::Access::read);
  const auto is_sound = [&] { return file && std::ferror(file.get()) == 0; };
  std::array<char, 1 << 16> chunk;
  while (is_sound() && std::feof(file.get()) == 0 && has_room(bytes))
    bytes.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
  if (!is_sound()) throw Failure(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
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

bool is_stream(const std::string& path) { return path == "-" || platform::is_stream(path); }

std::string read_standard_input(size_t limit) {
  std::string bytes;
  for (std::string more; bytes.size() <= limit && !(more = platform::read_input()).empty();) bytes += more;
  return bytes;
}

std::string read_input(const std::string& path) {
  if (path != "-") return read_or_fail(path);
  std::string bytes = read_standard_input(driver::max_file_bytes);
  if (bytes.size() <= driver::max_file_bytes) return bytes;
  throw Failure(
      fmt::format("cannot read standard input: it is larger than the limit of {} MiB", driver::max_file_bytes >> 20));
}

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
