#include "tools/cli/watcher.h"

#include <utility>

#include "tools/common/files.h"

namespace ruse::tools {

void Watcher::watch(const driver::Compilation& compilation) {
  // A file that is known already keeps its stamp, so that a save during the compilation is not missed.
  for (const std::string& path : compilation.files_read) files_.try_emplace(path, stamp_of(path));
  for (const std::string& path : compilation.files_missed) files_.try_emplace(path, stamp_of(path));
}

bool Watcher::poll() {
  bool has_changed = false;
  for (auto& [path, stamp] : files_) {
    const FileStamp now = stamp_of(path);
    has_changed = std::exchange(stamp, now) != now || has_changed;
  }
  return std::exchange(is_changing_, has_changed) && !has_changed;
}

}  // namespace ruse::tools
