// A file's values, the same for all three encodings. A map keeps its keys in order, repeated ones too.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/relink/report.h"

namespace ruse::relink {

struct Value {
  // Any number or boolean may come as a string, so all of them are kept as text.
  enum class Kind : uint8_t { null, scalar, bytes, map, array };

  Kind kind = Kind::null;
  Place place;
  std::string key;  // empty for an item of an array
  std::string text;
  std::vector<Value> children;

  // The last one with that key; optional.
  const Value* find(std::string_view name) const;
  // An item of a list without its `{"Element": ...}`.
  const Value& element() const;
};

// Reads MessagePack or JSON, whichever the file holds. The result is a map.
Value read_document(const std::string& path, Report& report);

}  // namespace ruse::relink
