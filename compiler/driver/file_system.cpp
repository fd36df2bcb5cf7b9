#include "compiler/driver/file_system.h"

#include <algorithm>

#include "compiler/driver/files.h"
#include "compiler/platform/files.h"
#include "compiler/syntax/decode.h"

namespace ruse::driver {

bool FileSystem::exists(const std::string& path) const {
  std::error_code ignored;
  return held_in_memory(path) || (reads_disk() && std::filesystem::is_regular_file(path, ignored));
}

std::string FileSystem::spelling_of(std::filesystem::path folder, const std::string& relative) const {
  if (!reads_disk() || std::filesystem::path(relative).has_root_path()) return relative;
  std::string spelling;
  for (size_t start = 0; start < relative.size();) {
    const size_t end = std::min(relative.find('/', start), relative.size());
    folder /= relative.substr(start, end - start);
    spelling += platform::listed_name(folder.string()) + relative.substr(end, 1);
    start = end + 1;
  }
  return spelling;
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
  const std::string given = platform::with_slashes(path.string());
  const std::string tidy = platform::with_slashes(path.lexically_normal().string());
  return tidy == given || canonical_path(tidy) == canonical_path(given) ? tidy : given;
}

}  // namespace ruse::driver
