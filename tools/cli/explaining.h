// What the commands that explain a recording have in common.
#pragma once

#include <functional>
#include <string>

#include "tools/cli/command.h"
#include "tools/replay/replay.h"

namespace ruse::tools {

class RecordingReader {
 public:
  // RECORDING, --source, --engine and the compiler's options. It gives the first, which is required.
  Option& describe(Options& options);
  const ReplayOptions& options() const { return options_; }
  const std::string& path() const { return path_; }
  std::vector<std::string> inputs() const { return {path_, options_.source.value_or(path_)}; }

  // Replays under a program that explains. `play` steps through it; a recording that then turns out to be damaged or to
  // differ gets a warning, which is also returned. Throws a Failure.
  std::string replay(std::vector<Observer*> observers, const std::function<void(Replay&)>& play);
  // False after such a warning, unless the recording was only cut short.
  bool is_sound() const { return is_sound_; }

 private:
  bool is_sound_ = true;
  std::string path_;
  ReplayOptions options_{.tracing = lower::Tracing::explain};
};

}  // namespace ruse::tools
