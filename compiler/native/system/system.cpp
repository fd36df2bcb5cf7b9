#include "compiler/native/system/system.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "compiler/native/failure.h"
#include "compiler/platform/programs.h"

namespace ruse::native {
namespace {

std::filesystem::path path_from(std::string_view text) { return std::u8string(text.begin(), text.end()); }

}  // namespace

WorkFolder::WorkFolder() {
  std::string error;
  path_ = platform::make_private_folder(error);
  if (!error.empty()) throw Failure("{}", error);
}

WorkFolder::~WorkFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_from(path_), ignored);
}

std::string WorkFolder::path_of(std::string_view name) const { return fmt::format("{}/{}", path_, name); }

std::string WorkFolder::write(std::string_view name, std::string_view bytes) const {
  std::string path = path_of(name);
  std::ofstream out(path_from(path), std::ios::binary);
  out << bytes;
  out.close();
  if (!out) throw Failure("cannot write {}: {}", path, std::strerror(errno));
  return path;
}

std::string WorkFolder::read(std::string_view name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(path_from(path_of(name)), std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

std::optional<Run> WorkFolder::run(const std::vector<std::string>& words, std::string_view log) const {
  const std::optional<bool> succeeded = platform::run_program(words, path_of(log));
  if (!succeeded) return std::nullopt;
  return Run{*succeeded, read(log)};
}

LoadedProgram load_library(const std::shared_ptr<const WorkFolder>& folder, std::string_view name,
                           const std::string& symbol) {
  std::string error;
  const std::shared_ptr<void> library = platform::open_library(folder->path_of(name), folder, error);
  if (!library) throw Failure("cannot load the linked program: {}", error);
  const void* program = platform::find_symbol(library.get(), symbol);
  if (program == nullptr) throw Failure("the linked program has no `{}`", symbol);
  return {library, static_cast<const vm::NativeProgram*>(program)};
}

}  // namespace ruse::native
