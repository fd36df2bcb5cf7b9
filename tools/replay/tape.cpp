#include "tools/replay/tape.h"

#include <utility>

#include "compiler/driver/files.h"
#include "tools/common/failure.h"
#include "vm/runtime/recording/format.h"

namespace ruse::tools {

Tape::Tape(std::string bytes) : is_closed_(true) { contents_.emplace(pieces_.emplace_back(std::move(bytes))); }

void Tape::append(std::string bytes) {
  size_ += bytes.size() + sizeof(std::string);
  if (size_ > driver::max_file_bytes) throw Failure("the recording has grown past the limit of 1 GiB");
  if (contents_) return contents_->add_blocks(pieces_.emplace_back(std::move(bytes)));
  header_ += bytes;
  if (header_.size() > sizeof(vm::RecordingHeader)) contents_.emplace(pieces_.emplace_back(std::exchange(header_, {})));
}

}  // namespace ruse::tools
