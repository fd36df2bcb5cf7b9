// What a world's keys, events and externs were when it first met them. A game whose own types give no layouts was
// compiled for those, however many reloads have come since.
#pragma once

#include "vm/runtime/program/program.h"

namespace ruse::vm {

// Each layout is kept as a hash. The table is empty until the first reload, and only a reload changes it.
class FirstLayouts {
 public:
  struct Row {
    uint64_t name, layout;
    uint32_t size;
  };

  explicit FirstLayouts(const ruse_allocator& allocator) : rows_(allocator) {}

  // `name` is a string of the program. Only an extern has a `result`.
  static Row describe(const Program& program, NameKind kind, uint32_t name, uint32_t type, uint32_t result = no_index);

  // The first row with the name of this one, if its layout is another; else null.
  [[nodiscard]] const Row* find_other(const Row& now) const;
  // Fills an empty table with the rows of `earlier`, and those of the program that it lacks.
  [[nodiscard]] bool extend(const FirstLayouts& earlier, const Program& program);
  // For a reload that changes only what the script says it has renamed.
  void rename(const Row& before, const Row& after);

 private:
  [[nodiscard]] size_t find(uint64_t name) const;

  Array<Row> rows_;  // in order of name
};

}  // namespace ruse::vm
