// Typed reading of a map's fields. A field that is missing takes its default; one of the wrong type ends the import.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/relink/reading/document.h"

namespace ruse::relink {

using Guid = uint64_t;

std::optional<bool> as_boolean(std::string_view text);
std::optional<int32_t> as_int(std::string_view text);
// Only a finite one.
std::optional<float> as_float(std::string_view text);

class Fields {
 public:
  Fields(const Value& map, Report& report);
  // For a map that is an item of the list `name`.
  Fields(const Value& map, std::string_view name, Report& report);

  bool boolean(std::string_view key) const;
  int32_t integer(std::string_view key, int32_t fallback = 0) const;
  // An integer from 0 up to, but not including, `count`.
  size_t choice(std::string_view key, size_t count, int32_t fallback = 0) const;
  float number(std::string_view key) const;
  std::string_view text(std::string_view key) const;
  Guid guid(std::string_view key) const;
  std::span<const Value> list(std::string_view key) const;

  // The same for a value that is at hand; `key` names it in a message.
  int32_t integer(const Value& value, std::string_view key) const;
  Guid guid(const Value& value, std::string_view key) const;
  std::string_view text(const Value& value, std::string_view key) const;

  // Counts these as read: they are read elsewhere, or mean nothing to a machine.
  void accept(std::initializer_list<std::string_view> keys) const;
  // For a field that has no effect here: warns that it is dropped, unless it is zero, false or empty.
  void drop(std::string_view key, std::string_view reason, Remarks& remarks) const;
  // Warns of each field that nothing has asked for, so that none is lost in silence.
  void drop_the_rest(Remarks& remarks) const;

  // Of the key, or else of the map.
  Place place(std::string_view key) const;
  [[noreturn]] void refuse(std::string_view key, std::string_view wanted) const;

 private:
  const Value* field(std::string_view key) const;
  [[noreturn]] void refuse(const Value& value, std::string_view key, std::string_view wanted) const;

  const Value& map_;
  std::string_view name_;
  Report& report_;
  mutable std::vector<const Value*> read_;
};

}  // namespace ruse::relink
