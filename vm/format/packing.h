// How a table is stored in a file. In memory every number has a fixed width, so that code can index rows and run
// instructions where they lie. Most of those numbers are small, or near the one above them, so a file holds varints.
//
//   a table of bytes   as it is
//   a table of words   column by column. A number below 8 stands for so many words, and one more, that each equal
//                      the one above. Any other, less 7, is a word's difference from the one above, zigzag-encoded
//   the code           for each 16 bits, twice their value; plus 1 if the next 16 are zero, and are then left out
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/format/image.h"

namespace ruse::vm {

inline constexpr uint32_t longest_run = 8;
inline constexpr uint32_t most_unpacked_per_byte = longest_run * sizeof(uint32_t);
// Packing may also write the byte after its last.
constexpr size_t room_to_pack(size_t size) { return (size + 1) / 2 * 3 + 1; }

// Each `size` is that of the table in memory, in bytes. Both give the end of its packed bytes.

uint8_t* pack_table(Table table, const uint8_t* rows, uint32_t size, uint8_t* packed);
// Null if they would run past `end`.
const uint8_t* unpack_table(Table table, const uint8_t* packed, const uint8_t* end, uint8_t* rows, uint32_t size);

}  // namespace ruse::vm
