// Notices when the files of a program are saved.
#pragma once

#include <chrono>
#include <map>
#include <string>

#include "compiler/driver/compile.h"
#include "tools/common/files.h"

namespace ruse::tools {

// It asks for each file by name, so it also sees editors that save by renaming, and shared folders that send no events.
class Watcher {
 public:
  // From now on, watches what this compilation read, and where it looked for imports in vain.
  void watch(const driver::Compilation& compilation);
  void watch(const std::string& path) { files_.try_emplace(path, File{stamp_of(path)}); }

  // Whether a save has been completed since the last time that this gave true.
  bool poll();

 private:
  using Clock = std::chrono::steady_clock;

  struct File {
    FileStamp stamp;
    Clock::time_point settles_at;  // until then it may be half written
  };

  std::map<std::string, File> files_;
  bool has_changed_ = false;
};

}  // namespace ruse::tools
