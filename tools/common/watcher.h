// Notices when the files of a program are saved.
#pragma once

#include <chrono>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "compiler/driver/compile.h"
#include "tools/common/files.h"

namespace ruse::tools {

// It asks for each file by name, so it also sees editors that save by renaming, and shared folders that send no events.
// A whole game has too many files to ask for in each poll, so those that the running code was not made from take turns.
class Watcher {
 public:
  // From now on, watches what this compilation read, and where it looked for imports in vain.
  void watch(const driver::Compilation& compilation);
  void watch(const std::string& path) { files_.try_emplace(path, File{stamp_of(path)}); }

  // The files whose saves have been completed since it last gave any.
  std::vector<std::string> poll();

 private:
  using Clock = std::chrono::steady_clock;

  struct File {
    FileStamp stamp;
    Clock::time_point settles_at;  // until then it may be half written
  };

  void look_at(const std::string& path, File& file);
  [[nodiscard]] bool is_settled() const;

  std::map<std::string, File> files_;
  std::vector<std::string> sources_;  // of the latest compilation
  std::string last_in_turn_;
  std::set<std::string> saved_;
};

}  // namespace ruse::tools
