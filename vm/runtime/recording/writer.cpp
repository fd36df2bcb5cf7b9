#include "vm/runtime/recording/writer.h"

#include <bit>

#include "vm/format/checksum.h"

namespace ruse::vm {

bool RecordWriter::expect(bool holds, ruse_status otherwise) {
  if (!holds && status_ == RUSE_OK) status_ = otherwise;
  return status_ == RUSE_OK;
}

void RecordWriter::write_header() {
  const RecordingHeader header;
  expect(status_ == RUSE_OK && def_.write(def_.user, &header, sizeof header), RUSE_ERROR_FULL);
}

void RecordWriter::put(uint64_t number) {
  for (; number >= 0x80; number >>= 7) block_.add(static_cast<uint8_t>(number | 0x80));
  block_.add(static_cast<uint8_t>(number));
}

uint8_t* RecordWriter::add_unfilled(RecordKind kind, Numbers numbers, const char* text, uint64_t size) {
  constexpr size_t longest_head = sizeof(BlockHeader) + 11;
  const size_t text_size = text != nullptr ? std::strlen(text) + 1 : 0;
  uint64_t whole = text_size + size;
  for (const uint64_t number : numbers) whole += (std::bit_width(number | 1) + 6) / 7;
  const uint64_t needed = block_.size() + longest_head + whole;
  if (!expect(status_ == RUSE_OK && needed < UINT32_MAX && block_.reserve(needed), RUSE_ERROR_MEMORY)) return nullptr;

  if (block_.empty()) block_.extend(sizeof(BlockHeader));
  put(static_cast<uint64_t>(kind));
  put(whole);
  for (const uint64_t number : numbers) put(number);
  copy_bytes(block_.extend(text_size), text, text_size);
  return block_.extend(static_cast<size_t>(size));
}

void RecordWriter::add(RecordKind kind, Numbers numbers, const char* text, const void* bytes, size_t size) {
  if (uint8_t* room = add_unfilled(kind, numbers, text, size)) copy_bytes(room, bytes, size);
}

void RecordWriter::flush() {
  if (status_ != RUSE_OK || block_.empty()) return;
  const auto size = static_cast<uint32_t>(block_.size() - sizeof(BlockHeader));
  store(block_.data(),
        BlockHeader{size, ~size, static_cast<uint32_t>(checksum(block_.data() + sizeof(BlockHeader), size))});
  expect(def_.write(def_.user, block_.data(), block_.size()), RUSE_ERROR_FULL);
  block_.truncate(0);
}

}  // namespace ruse::vm
