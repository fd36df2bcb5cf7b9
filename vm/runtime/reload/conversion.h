// Carrying values from one program to another, with as much of each as its new type can hold.
#pragma once

#include "vm/runtime/reload/matching.h"
#include "vm/runtime/state/state.h"

namespace ruse::vm {

// What a value loses on the way, from least to most.
enum class Loss : uint8_t {
  none,
  fields,  // a field is gone or has another type; or a large int is rounded
  items,   // a list, a map or an optional has lost some
  member,  // a field held a value that is gone, and has its default. A list does not keep such an item
  // After the last two there is no result.
  value,  // the new type lacks this one, such as a member that is gone
  type,
};
constexpr bool has_result(Loss loss) { return loss <= Loss::member; }

class Conversion {
 public:
  Conversion(const State& from, State& to, const Matching& matching) : from_(from), to_(to), matching_(matching) {}
  // Makes room in the new state for every string of the old.
  [[nodiscard]] bool prepare();

  // What `convert` would give.
  [[nodiscard]] Loss loss_of(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint32_t event = no_index);
  // Leaves `result` as it is if there is none. `event` is the new event whose fields these are, if they are.
  Loss convert(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint8_t* result, uint32_t event = no_index);
  // Whether the value becomes just this one. It changes nothing, but for `scratch`, which has room for the result.
  [[nodiscard]] bool becomes(uint32_t old_type, const uint8_t* value, uint32_t new_type, const uint8_t* result,
                             uint8_t* scratch);

  // Whether a new field, by its row, has a value without running any code; and that value.
  [[nodiscard]] bool has_start(uint32_t field) const;
  void write_start(uint32_t field, uint8_t* result) const;

 private:
  // With no `result`, these only tell the loss. Otherwise it is zeros so far.
  Loss carry(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint8_t* result, uint32_t event = no_index);
  Loss carry_optional(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint8_t* result);
  Loss carry_member(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint8_t* result) const;
  Loss carry_fields(uint32_t old_type, const uint8_t* value, uint32_t new_type, uint8_t* result, uint32_t event);
  Loss carry_items(const TypeInfo& before, const uint8_t* value, const TypeInfo& after, uint8_t* result);
  ruse_string convert_string(ruse_string string);
  void clear(uint32_t new_type, uint8_t* result) const;
  [[nodiscard]] bool is_same_type(uint32_t old_type, uint32_t new_type) const;

  const State& from_;
  State& to_;
  const Matching& matching_;
  const ProgramTables& old_ = from_.program.tables();
  const ProgramTables& new_ = to_.program.tables();
  bool adds_strings_ = true;
};

}  // namespace ruse::vm
