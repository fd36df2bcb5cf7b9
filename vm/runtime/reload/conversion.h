// Carrying names and values from one program to another.
#pragma once

#include "vm/runtime/state/state.h"

namespace ruse::vm {

class Conversion {
 public:
  Conversion(const State& from, State& to) : from_(from), to_(to) {}
  // Also makes room in the new state for every string of the old.
  [[nodiscard]] bool prepare();

  // The new program's number for one of the old program's strings, or no_index.
  [[nodiscard]] uint32_t name(uint32_t old_name) const { return names_[old_name]; }
  // The new program's row with an old row's name, or no_index.
  template <class Row>
  [[nodiscard]] uint32_t find(View<Row> rows, uint32_t old_name, uint32_t guess = no_index) const {
    if (guess < rows.size() && rows[guess].name == name(old_name)) return guess;
    for (uint32_t row = 0; row < rows.size(); ++row) {
      if (rows[row].name == name(old_name)) return row;
    }
    return no_index;
  }

  // Types are the same if they are spelled alike, but for capacities, the order of fields, and an enum's members.
  [[nodiscard]] bool is_same_type(uint32_t old_type, uint32_t new_type) const;

  // The next two take types that are the same. A value fits unless it has a member that is gone, or too many items.
  [[nodiscard]] bool fits(uint32_t old_type, const uint8_t* value, uint32_t new_type) {
    return carry(old_type, value, new_type, nullptr);
  }
  // What does not fit becomes the first member, or is cut off.
  void convert(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint8_t* result) {
    std::memset(result, 0, new_.types[new_type].size);
    carry(old_type, value, new_type, result);
  }
  // Leaves `result` as it is, unless the types are the same and the value fits.
  bool try_convert(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint8_t* result);

  ruse_string convert_string(ruse_string string) {
    return to_.strings.intern(to_.program, from_.strings.text_of(from_.program, string));
  }

 private:
  // With no `result`, these only tell whether the value fits.
  bool carry(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint8_t* result);
  bool carry_member(const TypeInfo& before, const uint8_t* value, const TypeInfo& after, uint8_t* result) const;
  bool carry_fields(const TypeInfo& before, const uint8_t* value, const TypeInfo& after, uint8_t* result);
  bool carry_items(const TypeInfo& before, const uint8_t* value, const TypeInfo& after, uint8_t* result);

  const State& from_;
  State& to_;
  const ProgramTables& old_ = from_.program.tables();
  const ProgramTables& new_ = to_.program.tables();
  Array<uint32_t> names_{to_.populations.allocator()};
};

}  // namespace ruse::vm
