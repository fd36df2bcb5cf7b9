// Writing text without allocating, and without the C library's locale.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "vm/include/ruse/basics.h"

// Returns from the calling function unless the call succeeds.
#define RUSE_TRY(call)                                                    \
  do {                                                                    \
    if (const ruse_status tried = (call); tried != RUSE_OK) return tried; \
  } while (false)

namespace ruse::vm {

// A string, which may be null, or a count.
union Piece {
  const char* text;
  uint64_t number;
};

// The strings and counts of a message. Messages are a good part of
// the runtime's code, so all that is known of them when it is compiled lies in one word.
class Pieces {
 public:
  static constexpr uint32_t most = 14;

  template <class... Parts>
  [[gnu::always_inline]] Pieces(const Parts&... parts) : kinds_(kinds_of<Parts...>) {
    static_assert(sizeof...(Parts) <= most);
    [[maybe_unused]] Piece* next = pieces_;
    (set(*next++, parts), ...);
  }

 private:
  friend class Text;

  // A bit for each, which is set for a string, and then one more.
  template <class... Parts>
  static constexpr uint32_t kinds_of = [] {
    uint32_t kinds = 0, bit = 1;
    ((kinds |= std::is_convertible_v<Parts, const char*> ? bit : 0, bit *= 2), ...);
    return kinds | bit;
  }();
  [[gnu::always_inline]] static void set(Piece& piece, const char* text) { piece.text = text; }
  [[gnu::always_inline]] static void set(Piece& piece, uint64_t number) { piece.number = number; }

  uint32_t kinds_;
  Piece pieces_[most];
};

// Fills a buffer as snprintf does: it always ends in a zero, and what does not fit is only counted.
class Text {
 public:
  Text(char* buffer, size_t capacity);

  void add(const char* bytes, size_t size);
  void add(const char* string);
  void add(const Pieces& pieces);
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
[[gnu::cold]] ruse_status fail(ruse_error* error, ruse_status status, const Pieces& message);
[[gnu::cold]] ruse_status fail(ruse_error* error, ruse_status status, const char* message);
[[gnu::cold]] ruse_status fail_for_memory(ruse_error* error);
// `what` is "save" or "recording".
[[gnu::cold]] ruse_status fail_for_version(ruse_error* error, const char* what, uint32_t found, uint32_t known);

}  // namespace ruse::vm
