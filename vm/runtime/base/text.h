// Writing text without allocating, and without the C library's locale.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "vm/include/ruse/basics.h"

// Returns from the calling function unless the call succeeds.
#define RUSE_TRY(call)                                                    \
  do {                                                                    \
    if (const ruse_status tried = (call); tried != RUSE_OK) return tried; \
  } while (false)

namespace ruse::vm {

// A string or a count in a message.
struct Piece {
  // Messages are a good part of the runtime's code, so making a piece does as little as it can.
  Piece(const char* string) : text(string), is_text(true) {}
  Piece(uint64_t count) : number(count), is_text(false) {}

  union {
    const char* text;  // may be null
    uint64_t number;
  };
  bool is_text;
};
using Pieces = std::initializer_list<Piece>;

// Fills a buffer as snprintf does: it always ends in a zero, and what does not fit is only counted.
class Text {
 public:
  Text(char* buffer, size_t capacity);

  void add(const char* bytes, size_t size);
  void add(const char* string);
  void add(Pieces pieces);
  void add_integer(int64_t value);
  // The shortest digits that read back, with a point and no exponent.
  void add_float(float value);
  // In seconds: "1.5s".
  void add_time(int64_t nanoseconds);

  [[nodiscard]] size_t length() const { return length_; }
  [[nodiscard]] size_t written() const { return written_; }

 private:
  void add_unsigned(uint64_t value);

  char* buffer_;
  size_t capacity_;
  size_t length_ = 0, written_ = 0;
};

// Fills the error, if there is one, and returns the status.
[[gnu::cold]] ruse_status fail(ruse_error* error, ruse_status status, Pieces message);
[[gnu::cold]] ruse_status fail_for_memory(ruse_error* error);
// `what` is "save" or "recording".
[[gnu::cold]] ruse_status fail_for_version(ruse_error* error, const char* what, uint32_t found, uint32_t known);

}  // namespace ruse::vm
