// Keeps the results of earlier builds on disk, by a digest of all that they were made from.
//
// An entry never changes, and is checked when it is read. So one that is stale is never asked for, a damaged one is as
// good as none, and builds can share a folder. No failure here is an error: the work is then done again.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace ruse::driver {

using Digest = std::array<char, 16>;
Digest digest_of(std::string_view bytes);
inline std::string bytes_of(const Digest& digest) { return {digest.data(), digest.size()}; }

// `ruse` in $XDG_CACHE_HOME or ~/.cache, or on Windows `ruse/cache` in %LOCALAPPDATA%. Empty if there is none.
std::string default_cache_folder();

// Threads may share one.
class Cache {
 public:
  static constexpr uint64_t default_limit = uint64_t{512} << 20;

  // With an empty folder, it keeps nothing.
  explicit Cache(const std::string& folder) : folder_(folder) {}

  [[nodiscard]] bool is_on() const { return !folder_.empty(); }
  // `inputs` must tell apart all that can give different results. The compiler's own sources are added to them.
  static Digest key_for(std::string inputs);
  [[nodiscard]] std::optional<std::string> find(const Digest& key) const;
  void store(const Digest& key, std::string bytes) const;
  // Removes the entries that were used longest ago, until the rest are within so many bytes.
  void trim(uint64_t limit = default_limit) const;

 private:
  [[nodiscard]] std::filesystem::path path_of(const Digest& key) const;

  std::filesystem::path folder_;
};

}  // namespace ruse::driver
