#include "compiler/driver/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <set>

namespace ruse::driver {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_directly(const fs::path& path, const char* mode, std::string_view bytes) {
  std::FILE* file = std::fopen(path.string().c_str(), mode);
  if (file == nullptr) return last_error();
  std::error_code failure;
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) failure = last_error();
  if (std::fclose(file) != 0 && !failure) failure = last_error();
  return failure;
}

std::error_code replace_file(const fs::path& target, const fs::file_status& old, std::string_view bytes) {
  const fs::path draft = target.parent_path() / fmt::format(".ruse-{:08x}.tmp", std::random_device()());
  std::error_code failure = write_directly(draft, "wbx", bytes);
  if (!failure && fs::exists(old)) fs::permissions(draft, old.permissions(), failure);
  if (!failure) fs::rename(draft, target, failure);
  if (std::error_code ignored; failure) fs::remove(draft, ignored);
  return failure;
}

std::vector<std::string> sources_below(const fs::path& folder, std::error_code& failure) {
  std::vector<std::string> found;
  for (fs::recursive_directory_iterator entry(folder, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    std::error_code ignored;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (is_source_name(entry->path().string()) && !entry->is_directory(ignored)) {
      found.push_back(entry->path().string());
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace

std::optional<std::string> read_file(const std::string& path, std::string& error, size_t limit) {
  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
  std::string bytes;
  std::error_code no_size;
  if (const uint64_t size = fs::file_size(path, no_size); !no_size && size <= limit) bytes.reserve(size);
  std::array<char, 1 << 16> chunk;
  while (file && bytes.size() <= limit) {
    const size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get());
    bytes.append(chunk.data(), count);
    if (count < chunk.size()) break;
  }
  if (!file || std::ferror(file.get()) != 0) {
    error = fmt::format("cannot read {}: {}", path, last_error().message());
  } else if (bytes.size() > limit) {
    error = fmt::format("cannot read {}: it is larger than the limit of {} MiB", path, limit >> 20);
  } else {
    return bytes;
  }
  return std::nullopt;
}

std::string peek_file(const std::string& path, size_t count) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return "";
  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
  std::string bytes(count, '\0');
  bytes.resize(file ? std::fread(bytes.data(), 1, count, file.get()) : 0);
  return bytes;
}

bool write_file(const std::string& path, std::string_view bytes, std::string& error) {
  std::error_code ignored;
  const fs::file_status old = fs::status(path, ignored);
  const bool is_special = fs::exists(old) && !fs::is_regular_file(old);
  const std::error_code failure =
      is_special ? write_directly(path, "wb", bytes) : replace_file(canonical_path(path), old, bytes);
  if (failure) error = fmt::format("cannot write {}: {}", path, failure.message());
  return !failure;
}

std::optional<std::vector<std::string>> find_sources(const std::vector<std::string>& paths, std::string& error) {
  std::vector<std::string> sources;
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    std::error_code ignored;
    std::error_code failure;
    const auto found = fs::is_directory(path, ignored) ? sources_below(path, failure) : std::vector{path};
    if (failure || found.empty()) {
      error = failure ? fmt::format("cannot read {}: {}", path, failure.message())
                      : fmt::format("there are no .ruse files in {}", path);
      return std::nullopt;
    }
    for (const std::string& source : found) {
      if (seen.insert(canonical_path(source)).second) sources.push_back(source);
    }
  }
  return sources;
}

bool is_source_name(std::string_view path) {
  constexpr std::string_view extension = ".ruse";
  const auto lowered = [](unsigned char letter) { return std::tolower(letter); };
  return path.size() >= extension.size() &&
         std::ranges::equal(path.substr(path.size() - extension.size()), extension, {}, lowered);
}

std::string canonical_path(const std::string& path) {
  std::error_code failure;
  const fs::path canonical = fs::weakly_canonical(fs::absolute(path, failure), failure);
  return failure ? path : canonical.string();
}

}  // namespace ruse::driver
