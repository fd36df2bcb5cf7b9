#pragma once

#include "vm/format/view.h"
#include "vm/runtime/base/array.h"

namespace ruse::vm {

// Strings that lie side by side in one text.
struct StringRows {
  View<StringInfo> rows;
  const char* text;

  View<char> operator[](uint32_t row) const { return {text + rows[row].offset, rows[row].size}; }
};

inline View<char> view_of(const char* string) { return {string, static_cast<uint32_t>(std::strlen(string))}; }

// Finds a string's row by its text.
class StringIndex {
 public:
  explicit StringIndex(const ruse_allocator& allocator) : buckets(allocator) {}

  // Makes room for `count` strings in all. If it had to grow, it then knows all of `strings`.
  [[nodiscard]] bool reserve(StringRows strings, uint64_t count);
  void add(StringRows strings, uint32_t row);
  // The first row with this text, or no_index.
  [[nodiscard]] uint32_t find(StringRows strings, View<char> text) const;

  Array<uint32_t> buckets;  // a row plus 1, or 0; a power of two of them, at most half full

 private:
  [[nodiscard]] size_t bucket_of(StringRows strings, View<char> text) const;
};

}  // namespace ruse::vm
