// The handles that the game holds for agent types, keys and events.
//
// A handle is usually a row of the program. A row cannot say which program it is from, so once a reload has given it
// another meaning, the world refuses it, and the program hands out a named handle in its place: the hash of a name. A
// key's short name has a named handle too if several keys share it, since it means another key to each agent type.
#pragma once

#include <atomic>

#include "vm/format/image.h"
#include "vm/runtime/base/array.h"

namespace ruse::vm {

class Program;

// NameKind::agent, key and event.
inline constexpr uint32_t handle_kind_count = 3;

constexpr bool is_named_handle(uint32_t handle) { return handle >= 1U << 31 && handle != no_index; }

class Handles {
 public:
  Handles(const Program& program, const ruse_allocator& allocator) : program_(program), names_(allocator) {}
  [[nodiscard]] bool prepare();

  // The handle for a name, or no_index.
  [[nodiscard]] uint32_t find(NameKind kind, const char* name) const;
  [[nodiscard]] uint32_t of_row(NameKind kind, uint32_t row) const;
  // no_index unless the handle means just one of the program's rows.
  [[nodiscard]] uint32_t row_of(NameKind kind, uint32_t handle) const;
  // Null unless this is a named handle that the program knows.
  [[nodiscard]] const char* name_of(NameKind kind, uint32_t handle) const;
  [[nodiscard]] uint32_t row_count(NameKind kind) const;

  // The key that a name means to an agent type: the one that it carries, or of two the main file's.
  struct KeyChoice {
    uint32_t row = no_index;
    uint32_t rival = no_index;  // one that the name fits as well, and that is carried if `row` is
  };
  [[nodiscard]] KeyChoice choose_key(uint32_t type, const char* name) const;

  // From now on, hands out named handles for this row and all after it. This is all that ever changes in a program.
  void retire_rows(NameKind kind, uint32_t first) const;

 private:
  [[nodiscard]] uint32_t full_name(NameKind kind, uint32_t row) const;

  const Program& program_;
  Array<uint64_t> names_;  // in order: each named handle, above the offset of its name in the program's text
  mutable std::atomic<uint32_t> first_retired_[handle_kind_count] = {no_index, no_index, no_index};
};

}  // namespace ruse::vm
