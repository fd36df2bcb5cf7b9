// Linear-scan register allocation. The VM has as many registers as a function asks for, so nothing is ever spilled. The
// aim is a small call frame: virtual registers of one type share a number if their live intervals do not overlap.
//
// There is no liveness analysis. An interval runs from a register's first mention to its last, and is then widened to
// cover any loop that it starts or ends in, since the value may be needed again in the next turn.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "compiler/bytecode/function_code.h"

namespace ruse::bytecode {

class RegisterAllocator {
 public:
  explicit RegisterAllocator(FunctionCode& compiled) : compiled_(compiled) {}

  // Gives the type of each number. Parameters keep theirs.
  const std::vector<ir::Type>& allocate();

 private:
  static constexpr uint32_t none = UINT32_MAX;

  // Instruction n reads at point 2n + 1 and writes at point 2n + 2, so a result can reuse an operand's register.
  // Parameters are set at point 0.
  struct Interval {
    uint32_t start = none, end = 0;
  };
  struct LiveInterval : Interval {
    bool is_local = false;  // it is set and then read within one block, so no loop can carry it
    // Each Point heads two linked lists: the registers whose intervals start there, and those that end there.
    ir::Register next_to_start = none, next_to_end = none;
    uint32_t number = 0;
  };
  struct Point {
    ir::Register first_to_start = none, first_to_end = none;
  };

  void find_intervals();
  void merge_loops();
  [[nodiscard]] Interval loop_around(uint32_t point) const;
  void scan();
  void renumber();

  FunctionCode& compiled_;
  std::vector<LiveInterval> intervals_;  // by register
  std::vector<Interval> loops_;
  std::vector<Point> points_;
  // By type. The number that was freed last is taken first, so most moves end up with one register on both sides.
  std::array<std::vector<uint32_t>, 4> free_numbers_;
  std::vector<ir::Type> types_;
};

}  // namespace ruse::bytecode
