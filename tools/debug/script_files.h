// The program's files on this machine: which of the recording's they are, and when they are saved.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "tools/common/watcher.h"
#include "tools/debug/target.h"

namespace ruse::tools {

class ScriptFiles {
 public:
  explicit ScriptFiles(const Target& target);

  // The name that these sources have for a file on the disk. Empty if it is none of theirs.
  std::string name_of(const std::string& path, const syntax::Sources& sources);
  // The file on the disk that holds this very text. There is none for the library, or for code that has been edited.
  std::optional<std::string> path_of(const syntax::Sources& sources, uint32_t file) const;

  // If a file was saved, it sends the new code to the game, and gives whole lines that say how that went.
  std::string send_edits();

 private:
  void learn(const driver::Compilation& compilation);

  const Target& target_;
  std::map<std::string, std::string> paths_;  // by name
  Watcher watcher_;
  game_link::Clock::time_point next_look_;
};

}  // namespace ruse::tools
