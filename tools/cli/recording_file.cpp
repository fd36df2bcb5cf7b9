#include "tools/cli/recording_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "tools/common/failure.h"

namespace ruse::tools {

RecordingFile::RecordingFile(std::string path, const syntax::Sources& sources)
    : path_(std::move(path)), recorder_([this](std::string_view bytes) { return write(bytes); }, sources) {}

void RecordingFile::open() {
  file_ = platform::open_file(path_, platform::Access::overwrite);
  if (!file_) error_ = errno;
  if (file_) write(std::exchange(held_, {}));
  check();
}

void RecordingFile::close(Simulation& simulation) {
  if (!recorder_.finish(simulation) && error_ == 0) error_ = ENOMEM;
  check();
}

bool RecordingFile::write(std::string_view bytes) {
  if (!file_) {
    held_ += bytes;
  } else if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() || std::fflush(file_.get()) != 0) {
    error_ = errno;
  }
  return error_ == 0;
}

void RecordingFile::check() const {
  if (error_ != 0) throw Failure(fmt::format("cannot write {}: {}", path_, std::strerror(error_)));
}

}  // namespace ruse::tools
