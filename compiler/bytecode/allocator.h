// Renumbers registers, by a linear scan, so that those of one type that are never live together share a number.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "compiler/bytecode/code.h"

namespace ruse::bytecode {

class Allocator {
 public:
  explicit Allocator(Routine& routine) : routine_(routine) {}

  // Gives the type of each number. Parameters keep theirs.
  const std::vector<ir::Type>& allocate();

 private:
  static constexpr uint32_t none = UINT32_MAX;

  // Code number n reads at the point 2n + 1 and writes at 2n + 2; parameters are set at 0.
  struct Stretch {
    uint32_t start = none, end = 0;
  };
  struct Life : Stretch {
    bool is_local = false;  // set, and then read, within one block
    ir::Register next_to_start = none, next_to_end = none;
    uint32_t number = 0;
  };
  struct Point {
    ir::Register first_to_start = none, first_to_end = none;
  };

  void find_lives();
  void merge_loops();
  [[nodiscard]] Stretch loop_around(uint32_t point) const;
  void scan();
  void renumber();

  Routine& routine_;
  std::vector<Life> lives_;  // by register
  std::vector<Stretch> loops_;
  std::vector<Point> points_;
  std::array<std::vector<uint32_t>, 4> spare_;  // by type; the latest goes first, which makes most moves vanish
  std::vector<ir::Type> types_;
};

}  // namespace ruse::bytecode
