// Gathers records into a block, and hands it to the game.
#pragma once

#include "vm/include/ruse/recording.h"
#include "vm/runtime/base/array.h"
#include "vm/runtime/recording/format.h"

namespace ruse::vm {

// After its first failure, it writes nothing more.
class RecordWriter {
 public:
  using Numbers = std::initializer_list<uint64_t>;

  RecordWriter(const ruse_allocator& allocator, const ruse_recording_def& def) : def_(def), block_(allocator) {}

  void write_header();
  // Adds a record whose fields are the numbers, the text if there is one, and the bytes.
  void add(RecordKind kind, Numbers numbers, const char* text = nullptr, const void* bytes = nullptr, size_t size = 0);
  // The same, but the caller fills in the bytes. Null after a failure.
  uint8_t* add_unfilled(RecordKind kind, Numbers numbers, const char* text, uint64_t size);
  void flush();

  // To take back the records that follow, unless they have been flushed.
  [[nodiscard]] size_t mark() const { return block_.size(); }
  void take_back(size_t mark) { block_.truncate(mark); }

  // Whether all is still well.
  bool expect(bool holds, ruse_status otherwise);
  [[nodiscard]] ruse_status status() const { return status_; }

 private:
  void put(uint64_t number);

  ruse_recording_def def_;
  Array<uint8_t> block_;
  ruse_status status_ = RUSE_OK;
};

}  // namespace ruse::vm
