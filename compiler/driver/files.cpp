#include "compiler/driver/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <set>

#include "compiler/platform/files.h"

namespace ruse::driver {
namespace {

namespace fs = std::filesystem;

using platform::Access;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_directly(const std::string& path, Access access, std::string_view bytes) {
  std::FILE* file = platform::open_file(path, access).release();
  if (file == nullptr) return last_error();
  std::error_code failure;
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) failure = last_error();
  if (std::fclose(file) != 0 && !failure) failure = last_error();
  return failure;
}

std::error_code replace_file(const std::string& target, std::string_view bytes) {
  std::error_code ignored;
  const fs::file_status old = fs::status(target, ignored);
  if (fs::is_directory(old)) return std::make_error_code(std::errc::is_a_directory);
  const std::string draft =
      fs::path(target).replace_filename(fmt::format(".ruse-{:08x}.tmp", std::random_device()())).string();
  std::error_code failure = write_directly(draft, Access::create_new, bytes);
  if (!failure && fs::exists(old)) fs::permissions(draft, old.permissions(), failure);
  if (!failure) failure = platform::replace_file(draft, target);
  if (failure) fs::remove(draft, ignored);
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
      found.push_back(platform::with_slashes(entry->path().string()));
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace

std::optional<std::string> read_file(const std::string& path, std::string& error, size_t limit) {
  std::string bytes;
  std::error_code no_size;
  if (const uint64_t size = fs::file_size(path, no_size); !no_size && size <= limit) bytes.reserve(size);
  const platform::File file = platform::open_file(path, Access::read);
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
  const platform::File file = platform::open_file(path, Access::read);
  std::string bytes(count, '\0');
  bytes.resize(file ? std::fread(bytes.data(), 1, count, file.get()) : 0);
  return bytes;
}

bool write_file(const std::string& path, std::string_view bytes, std::string& error) {
  const std::error_code failure = platform::is_stream(path) ? write_directly(path, Access::overwrite, bytes)
                                                            : replace_file(canonical_path(path), bytes);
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

std::string canonical_path(const std::string& path) { return platform::canonical_path(path); }

}  // namespace ruse::driver
