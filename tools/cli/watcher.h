// Notices when the files of a program are saved.
#pragma once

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
  // Whether a file has changed, and has been left alone since the call before, so that it is not half written.
  bool poll();

 private:
  std::map<std::string, FileStamp> files_;
  bool is_changing_ = false;
};

}  // namespace ruse::tools
