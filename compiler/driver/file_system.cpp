#include "compiler/driver/file_system.h"

#include "compiler/driver/files.h"
#include "compiler/syntax/decode.h"

namespace ruse::driver {

bool FileSystem::exists(const std::string& path) const {
  std::error_code ignored;
  return held_in_memory(path) || (reads_disk() && std::filesystem::is_regular_file(path, ignored));
}

bool FileSystem::gives_same_for(const std::string& path, const std::string& other) const {
  const std::optional<std::string> bytes = path != other ? held_in_memory(path) : std::nullopt;
  return bytes && bytes == held_in_memory(other);
}

bool FileSystem::is_folder(const std::string& path) const {
  std::error_code ignored;
  return reads_disk() && std::filesystem::is_directory(path, ignored);
}

std::filesystem::path FileSystem::locate(const std::filesystem::path& folder) const {
  std::filesystem::path location = (folder / ".").lexically_normal();
  if (reads_disk()) location = canonical_path((folder / ".").string());
  if (location == ".") return {};
  return location.has_filename() ? location : location.parent_path();
}

std::optional<uint32_t> FileSystem::read(const std::string& path) {
  compilation_.files_read.push_back(path);
  syntax::Sources& sources = compilation_.sources;
  syntax::Diagnostics& diagnostics = compilation_.diagnostics;
  if (std::optional<std::string> bytes = held_in_memory(path)) {
    return syntax::decode_source(sources, path, std::move(*bytes), diagnostics);
  }
  if (reads_disk()) return syntax::read_source(sources, path, diagnostics);
  diagnostics.error({sources.add(path, "")}, "there is no such file").whole_file = true;
  return std::nullopt;
}

std::optional<std::string> FileSystem::held_in_memory(const std::string& path) const {
  if (options_.stored == nullptr) return options_.overlay ? options_.overlay(path) : std::nullopt;
  for (uint32_t file = 0; file < options_.stored->count(); ++file) {
    if (options_.stored->path(file) == path) return std::string(options_.stored->contents(file));
  }
  return std::nullopt;
}

std::string tidy_path(const std::filesystem::path& path) {
  const std::string tidy = path.lexically_normal().string();
  return tidy == path.string() || canonical_path(tidy) == canonical_path(path.string()) ? tidy : path.string();
}

}  // namespace ruse::driver
