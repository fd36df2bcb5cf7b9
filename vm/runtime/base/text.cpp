#include "vm/runtime/base/text.h"

#include <algorithm>
#include <cstring>

#include "vm/core/arithmetic.h"
#include "vm/core/float_mode.h"
#include "vm/runtime/base/decimal.h"

namespace ruse::vm {
namespace {

bool continues_character(char byte) { return (static_cast<uint8_t>(byte) & 0xC0) == 0x80; }

}  // namespace

Text::Text(char* buffer, size_t capacity) : buffer_(buffer), capacity_(buffer != nullptr ? capacity : 0) {
  if (capacity_ != 0) buffer_[0] = '\0';
}

void Text::add(const char* bytes, size_t size) {
  if (capacity_ != 0 && written_ == length_) {
    size_t fitting = std::min(size, capacity_ - 1 - written_);
    while (fitting != 0 && fitting < size && continues_character(bytes[fitting])) --fitting;
    std::memcpy(buffer_ + written_, bytes, fitting);
    written_ += fitting;
    buffer_[written_] = '\0';
  }
  length_ += size;
}

void Text::add(const char* string) { add(string, std::strlen(string)); }

void Text::add(const Pieces& pieces) {
  const Piece* piece = pieces.pieces_;
  for (uint32_t kinds = pieces.kinds_; kinds != 1; kinds /= 2, ++piece)
    kinds % 2 != 0 ? add(piece->text != nullptr ? piece->text : "(null)") : add_unsigned(piece->number);
}

void Text::add_unsigned(uint64_t value) {
  char digits[20];
  size_t first = sizeof digits;
  do {
    digits[--first] = static_cast<char>('0' + value % 10);
    value /= 10;
  } while (value != 0);
  add(digits + first, sizeof digits - first);
}

void Text::add_integer(int64_t value) {
  if (value < 0) add("-");
  add_unsigned(magnitude_of(value));
}

void Text::add_float(float value) {
  const DefaultFloatMode float_mode;
  if (is_nan(value)) return add("nan");
  if ((bit_cast<uint32_t>(value) & sign_bit) != 0) add("-");
  if (!is_finite(value)) return add("inf");
  if (value == 0) return add("0.0");
  const Decimal decimal = shortest_decimal(float_abs(value));
  const int end = std::max(decimal.count, decimal.point + 1);
  for (int place = std::min(0, decimal.point - 1); place < end; ++place) {
    if (place == decimal.point) add(".");
    add(place >= 0 && place < decimal.count ? decimal.digits + place : "0", 1);
  }
}

void Text::add_time(int64_t nanoseconds) {
  constexpr uint64_t second = RUSE_SECOND;
  if (nanoseconds < 0) add("-");
  add_unsigned(magnitude_of(nanoseconds) / second);
  uint64_t fraction = magnitude_of(nanoseconds) % second;
  if (fraction != 0) add(".");
  for (uint64_t unit = second / 10; fraction != 0; unit /= 10) {
    add_unsigned(fraction / unit);
    fraction %= unit;
  }
  add("s");
}

ruse_status fail(ruse_error* error, ruse_status status, const Pieces& message) {
  if (error != nullptr) {
    error->status = status;
    Text(error->message, sizeof error->message).add(message);
  }
  return status;
}

[[gnu::noinline]] ruse_status fail(ruse_error* error, ruse_status status, const char* message) {
  return fail(error, status, Pieces(message));
}

ruse_status fail_for_memory(ruse_error* error) { return fail(error, RUSE_ERROR_MEMORY, "out of memory"); }

ruse_status fail_for_version(ruse_error* error, const char* what, uint32_t found, uint32_t known) {
  return fail(error, RUSE_ERROR_FORMAT,
              {"the ", what, " is of ", found > known ? "a newer" : "an unknown", " version, ", found,
               "; this runtime reads up to version ", known});
}

}  // namespace ruse::vm
