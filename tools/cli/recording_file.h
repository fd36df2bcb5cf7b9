// A recording that goes to its file tick by tick, so that it survives a crash.
#pragma once

#include <string>

#include "compiler/platform/files.h"
#include "tools/replay/recorder.h"

namespace ruse::tools {

class RecordingFile {
 public:
  RecordingFile(std::string path, const syntax::Sources& sources);

  Recorder& recorder() { return recorder_; }
  // These throw a Failure. Until it is opened, an earlier file of that name is left alone.
  void open();
  void close(Simulation& simulation);

 private:
  bool write(std::string_view bytes);
  void check() const;

  std::string path_;
  std::string held_;
  platform::File file_;
  int error_ = 0;
  Recorder recorder_;
};

}  // namespace ruse::tools
