#include "compiler/driver/cache.h"

#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "compiler/driver/files.h"
#include "compiler/driver/source_hash.h"
#include "compiler/platform/files.h"

namespace ruse::driver {
namespace {

constexpr std::string_view entry_extension = ".entry";

}  // namespace

Digest digest_of(std::string_view bytes) { return std::bit_cast<Digest>(XXH3_128bits(bytes.data(), bytes.size())); }

std::string default_cache_folder() { return platform::cache_folder(); }

Digest Cache::key_for(std::string inputs) { return digest_of(inputs.append(source_hash())); }

std::filesystem::path Cache::path_of(const Digest& key) const {
  const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(key);
  return folder_ / fmt::format("{:016x}{:016x}{}", high, low, entry_extension);
}

// An entry is its bytes, its key, and a digest of both.
std::optional<std::string> Cache::find(const Digest& key) const {
  std::error_code ignored;
  const std::filesystem::path path = path_of(key);
  if (!is_on() || !std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
  std::string error;
  std::optional<std::string> entry = read_file(path.string(), error);
  if (!entry || entry->size() < 2 * sizeof(Digest)) return std::nullopt;
  const std::string_view checked(entry->data(), entry->size() - sizeof(Digest));
  if (!checked.ends_with(bytes_of(key)) || !entry->ends_with(bytes_of(digest_of(checked)))) return std::nullopt;
  std::filesystem::last_write_time(path, std::filesystem::file_time_type::clock::now(), ignored);
  entry->resize(checked.size() - sizeof(Digest));
  return entry;
}

void Cache::store(const Digest& key, std::string bytes) const {
  if (!is_on()) return;
  bytes += bytes_of(key);
  bytes += bytes_of(digest_of(bytes));
  std::error_code ignored;
  std::filesystem::create_directories(folder_, ignored);
  // Or a link or a pipe of that name would be written through.
  std::filesystem::remove(path_of(key), ignored);
  std::string error;
  write_file(path_of(key).string(), bytes, error);
}

void Cache::trim(uint64_t limit) const {
  struct Entry {
    std::filesystem::file_time_type used;
    uint64_t size;
    std::filesystem::path path;
  };
  std::vector<Entry> entries;
  std::error_code failure;
  for (std::filesystem::directory_iterator file(folder_, failure), end; !failure && file != end;
       file.increment(failure)) {
    // A build that is killed can leave a draft.
    if (file->path().extension() != entry_extension && file->path().extension() != ".tmp") continue;
    std::error_code gone;
    const uint64_t size = file->file_size(gone);
    if (!gone) entries.push_back({file->last_write_time(gone), size, file->path()});
  }
  std::ranges::sort(entries, std::greater(), &Entry::used);
  uint64_t total = 0;
  for (const Entry& entry : entries) {
    total += entry.size;
    if (total > limit) std::filesystem::remove(entry.path, failure);
  }
}

}  // namespace ruse::driver
