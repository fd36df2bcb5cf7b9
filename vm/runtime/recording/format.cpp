#include "vm/runtime/recording/format.h"

#include <algorithm>

#include "vm/format/checksum.h"
#include "vm/runtime/base/memory.h"

namespace ruse::vm {

uint64_t Fields::number() {
  uint64_t value = 0;
  for (int shift = 0; shift < 64 && !left_.empty(); shift += 7) {
    const uint8_t byte = take(1)[0];
    value |= uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  is_whole_ = false;
  return 0;
}

const char* Fields::text() {
  const uint8_t* zero = std::find(left_.begin(), left_.end(), 0);
  const View<uint8_t> bytes = take(zero - left_.begin() + 1);
  return !bytes.empty() ? reinterpret_cast<const char*>(bytes.data()) : "";
}

View<uint8_t> Fields::take(uint64_t size) {
  if (size > left_.size()) {
    is_whole_ = false;
    return left_ = {};
  }
  const View<uint8_t> taken = {left_.data(), static_cast<uint32_t>(size)};
  left_ = {taken.end(), left_.size() - taken.size()};
  return taken;
}

ruse_status RecordReader::open(const void* bytes, size_t size, ruse_error* error) {
  const auto refuse = [&](const char* message) { return fail(error, RUSE_ERROR_FORMAT, message); };
  if (size == 0) return refuse("the recording is empty");
  if (bytes == nullptr) return fail(error, RUSE_ERROR_ARGUMENT, "`recording` is NULL");
  if (std::memcmp(bytes, &recording_magic, std::min(size, sizeof recording_magic)) != 0)
    return refuse("this is not a Ruse recording");
  if (size >= sizeof(RecordingHeader)) {
    version_ = load<RecordingHeader>(bytes).version;
    if (version_ == 0 || version_ > recording_version)
      return fail_for_version(error, "recording", version_, recording_version);
    blocks_ = static_cast<const uint8_t*>(bytes) + sizeof(RecordingHeader);
    left_ = size - sizeof(RecordingHeader);
    take();
  }
  if (next_.kind == RecordKind::start) return RUSE_OK;
  return refuse(is_damaged_ || next_.kind != RecordKind::none ? "the recording is corrupt at its start"
                                                              : "the recording is truncated within its start");
}

Record RecordReader::take() {
  const Record taken = std::exchange(next_, {});
  if (is_damaged_ || (block_.is_empty() && !open_block())) return taken;
  const uint64_t kind = block_.number();
  const View<uint8_t> fields = block_.take(block_.number());
  is_damaged_ = !block_.is_whole() || kind == 0 || kind > static_cast<uint64_t>(RecordKind::keep_faults);
  if (!is_damaged_) next_ = {static_cast<RecordKind>(kind), Fields(fields)};
  return taken;
}

bool RecordReader::open_block() {
  if (left_ < sizeof(BlockHeader)) return false;
  const auto header = load<BlockHeader>(blocks_);
  const uint8_t* bytes = blocks_ + sizeof header;
  if (header.size != ~header.inverted_size) {
    // After a power cut, a file may end in zeros that were never written.
    is_damaged_ = std::any_of(blocks_, blocks_ + left_, [](uint8_t byte) { return byte != 0; });
    return false;
  }
  if (header.size > left_ - sizeof header) return false;
  is_damaged_ = header.checksum != static_cast<uint32_t>(checksum(bytes, header.size));
  block_ = Fields({bytes, header.size});
  blocks_ = bytes + header.size;
  left_ -= sizeof header + header.size;
  return !is_damaged_;
}

}  // namespace ruse::vm
