#include "tools/session/watcher.h"

#include <filesystem>
#include <utility>

namespace ruse::tools {

Watcher::Stamp Watcher::stamp_of(const std::string& path) {
  std::error_code ignored;
  return {std::filesystem::last_write_time(path, ignored).time_since_epoch().count(),
          std::filesystem::file_size(path, ignored)};
}

void Watcher::watch(const driver::Compilation& compilation) {
  // A file that is known already keeps its stamp, so that a save during the compilation is not missed.
  for (const std::string& path : compilation.files_read) files_.try_emplace(path, stamp_of(path));
  for (const std::string& path : compilation.files_missed) files_.try_emplace(path, stamp_of(path));
}

bool Watcher::poll() {
  bool has_changed = false;
  for (auto& [path, stamp] : files_) {
    const Stamp now = stamp_of(path);
    has_changed = std::exchange(stamp, now) != now || has_changed;
  }
  return std::exchange(is_changing_, has_changed) && !has_changed;
}

}  // namespace ruse::tools
