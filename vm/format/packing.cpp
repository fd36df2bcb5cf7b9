#include "vm/format/packing.h"

#include <cstring>
#include <utility>

#include "vm/core/bytes.h"

namespace ruse::vm {
namespace {

// Seven bits a byte, lowest first, with the top bit set on all but the last.
// Whether a number takes one byte or two cannot be predicted, so both functions tell those apart without a branch.
inline uint8_t* put_varint(uint8_t* packed, uint64_t value) {
  for (; value >= 0x4000; value >>= 7) *packed++ = static_cast<uint8_t>(value | 0x80);
  const uint32_t is_long = value >= 0x80 ? 1 : 0;
  store(packed, static_cast<uint16_t>((value & 0x7F) | is_long << 7 | value >> 7 << 8));
  return packed + 1 + is_long;
}

inline bool take_varint(const uint8_t*& packed, const uint8_t* end, uint64_t& value) {
  if (end - packed >= 2 && (packed[0] & packed[1]) < 0x80) {
    const uint32_t is_long = packed[0] >> 7;
    value = (packed[0] & 0x7FU) | (packed[1] << 7) * is_long;
    packed += 1 + is_long;
    return true;
  }
  value = 0;
  for (uint32_t shift = 0; packed != end && shift < 35; shift += 7) {
    value |= uint64_t{*packed & 0x7FU} << shift;
    if (*packed++ < 0x80) return true;
  }
  return false;
}

uint8_t* pack_column(const uint8_t* rows, uint32_t at, uint32_t size, uint32_t stride, uint8_t* packed) {
  uint32_t above = 0, run = 0;
  for (; at < size; at += stride) {
    const uint32_t step = load<uint32_t>(rows + at) - above;
    above += step;
    if (step != 0) {
      packed = put_varint(packed, uint64_t{step << 1 ^ (0 - (step >> 31))} + longest_run - 1);
      run = 0;
      continue;
    }
    if (run == 0) ++packed;
    packed[-1] = static_cast<uint8_t>(run);
    run = (run + 1) % longest_run;
  }
  return packed;
}

const uint8_t* unpack_column(const uint8_t* packed, const uint8_t* end, uint8_t* rows, uint32_t at, uint32_t size,
                             uint32_t stride) {
  uint32_t word = 0;
  for (uint64_t value = 0; at < size;) {
    if (!take_varint(packed, end, value)) return nullptr;
    if (value >= longest_run) {
      const auto zigzag = static_cast<uint32_t>(std::exchange(value, 0) - (longest_run - 1));
      word += zigzag >> 1 ^ (0 - (zigzag & 1));
    }
    for (++value; value != 0 && at < size; --value, at += stride) store(rows + at, word);
  }
  return packed;
}

}  // namespace

uint8_t* pack_table(Table table, const uint8_t* rows, uint32_t size, uint8_t* packed) {
  if (const uint32_t stride = row_size(table); stride != 1) {
    for (uint32_t column = 0; column < stride; column += sizeof(uint32_t))
      packed = pack_column(rows, column, size, stride, packed);
    return packed;
  }
  uint32_t at = 0;
  while (table == Table::code && size - at >= sizeof(uint32_t)) {
    const auto word = load<uint32_t>(rows + at);
    const uint32_t takes_both = word <= UINT16_MAX ? 1 : 0;
    packed = put_varint(packed, (word & UINT16_MAX) * 2 + takes_both);
    at += 2 + 2 * takes_both;
  }
  // This also takes the last few bytes of the code.
  if (at != size) std::memcpy(packed, rows + at, size - at);
  return packed + (size - at);
}

const uint8_t* unpack_table(Table table, const uint8_t* packed, const uint8_t* end, uint8_t* rows, uint32_t size) {
  if (const uint32_t stride = row_size(table); stride != 1) {
    for (uint32_t column = 0; column < stride && packed != nullptr; column += sizeof(uint32_t))
      packed = unpack_column(packed, end, rows, column, size, stride);
    return packed;
  }
  uint32_t at = 0;
  for (uint64_t value = 0; table == Table::code && size - at >= sizeof(uint32_t); at += 2 + 2 * (value & 1)) {
    if (!take_varint(packed, end, value)) return nullptr;
    store(rows + at, static_cast<uint32_t>(value >> 1 & UINT16_MAX));
  }
  if (size - at > static_cast<size_t>(end - packed)) return nullptr;
  if (at != size) std::memcpy(rows + at, packed, size - at);
  return packed + (size - at);
}

}  // namespace ruse::vm
