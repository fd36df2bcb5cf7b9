#include "compiler/bytecode/register_allocator.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace ruse::bytecode {

const std::vector<ir::Type>& RegisterAllocator::allocate() {
  find_intervals();
  merge_loops();
  scan();
  renumber();
  return types_;
}

void RegisterAllocator::find_intervals() {
  intervals_.assign(compiled_.registers.size(), {});
  for (ir::Register reg = 0; reg < compiled_.parameter_count; ++reg) intervals_[reg].start = 0;
  loops_.clear();
  const std::vector<uint32_t>& starts = compiled_.block_starts;
  for (size_t block = 0; block + 1 < starts.size(); ++block) {
    const uint32_t first = starts[block];
    for (uint32_t i = first, end = starts[block + 1]; i < end; ++i) {
      const Instruction& instruction = compiled_.instructions[i];
      if (instruction.dropped) continue;
      for (const Operand& operand : instruction.used_operands()) {
        if (operand.reg == ir::no_register) continue;
        LiveInterval& interval = intervals_[operand.reg];
        const bool is_written = operand.kind.role == vm::Role::out;
        const uint32_t point = i * 2 + (is_written ? 2 : 1);
        if (point < interval.start) interval.start = point, interval.is_local = is_written;
        interval.end = std::max(interval.end, point);
        interval.is_local = interval.is_local && interval.start > first * 2;
      }
      for (const ir::BlockId target : compiled_.targets_of(instruction)) {
        if (starts[target] <= i) loops_.push_back({starts[target] * 2 + 1, i * 2 + 2});
      }
    }
  }
}

// Backward jumps that overlap count as one loop.
void RegisterAllocator::merge_loops() {
  std::ranges::sort(loops_, {}, &Interval::start);
  size_t count = 0;
  for (const Interval loop : loops_) {
    if (count == 0 || loop.start > loops_[count - 1].end) loops_[count++] = loop;
    loops_[count - 1].end = std::max(loops_[count - 1].end, loop.end);
  }
  loops_.resize(count);
}

// Gives the loop that holds the point, or else the point alone.
RegisterAllocator::Interval RegisterAllocator::loop_around(uint32_t point) const {
  const auto loop = std::ranges::lower_bound(loops_, point, {}, &Interval::end);
  return loop != loops_.end() && loop->start <= point ? *loop : Interval{point, point};
}

// Numbers each register, except for those that pass arguments to a callee.
void RegisterAllocator::scan() {
  points_.assign(compiled_.instructions.size() * 2 + 1, {});
  for (auto reg = static_cast<ir::Register>(intervals_.size()); reg-- > 0;) {
    LiveInterval& interval = intervals_[reg];
    if (interval.start == none || compiled_.registers[reg].is_argument) continue;
    const uint32_t start = interval.is_local ? interval.start : loop_around(interval.start).start;
    const uint32_t end = interval.is_local ? interval.end : loop_around(interval.end).end;
    assert(start <= end && end < points_.size());
    interval.next_to_start = std::exchange(points_[start].first_to_start, reg);
    interval.next_to_end = std::exchange(points_[end].first_to_end, reg);
  }

  types_.clear();
  for (std::vector<uint32_t>& numbers : free_numbers_) numbers.clear();
  const auto free_numbers_for = [&](ir::Register reg) -> auto& {
    return free_numbers_[static_cast<int>(compiled_.registers[reg].type)];
  };
  for (const Point point : points_) {
    for (ir::Register reg = point.first_to_start; reg != none; reg = intervals_[reg].next_to_start) {
      if (std::vector<uint32_t>& numbers = free_numbers_for(reg); numbers.empty()) {
        intervals_[reg].number = static_cast<uint32_t>(types_.size());
        types_.push_back(compiled_.registers[reg].type);
      } else {
        intervals_[reg].number = numbers.back();
        numbers.pop_back();
      }
    }
    for (ir::Register reg = point.first_to_end; reg != none; reg = intervals_[reg].next_to_end) {
      free_numbers_for(reg).push_back(intervals_[reg].number);
    }
  }
}

// A callee's registers start where its arguments lie, so those go above all the others. Moves to self are dropped.
void RegisterAllocator::renumber() {
  const auto top = static_cast<uint32_t>(types_.size());
  for (ir::Register reg = 0; reg < intervals_.size(); ++reg) {
    if (!compiled_.registers[reg].is_argument) continue;
    intervals_[reg].number = static_cast<uint32_t>(types_.size());
    types_.push_back(compiled_.registers[reg].type);
  }
  for (Instruction& instruction : compiled_.instructions) {
    if (instruction.dropped) continue;
    for (Operand& operand : instruction.used_operands()) {
      if (operand.reg != ir::no_register) {
        operand.reg = intervals_[operand.reg].number;
      } else if (operand.kind.role == vm::Role::callee) {
        operand.reg = top;
      }
    }
    const Operand* operands = instruction.operands;
    instruction.dropped = instruction.operation == vm::Operation::move && operands[0].kind.role == vm::Role::out &&
                          operands[1].kind.role == vm::Role::in && operands[0].reg == operands[1].reg;
  }
}

}  // namespace ruse::bytecode
