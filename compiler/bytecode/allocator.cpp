#include "compiler/bytecode/allocator.h"

#include <algorithm>
#include <utility>

namespace ruse::bytecode {

const std::vector<ir::Type>& Allocator::allocate() {
  find_lives();
  merge_loops();
  scan();
  renumber();
  return types_;
}

void Allocator::find_lives() {
  lives_.assign(routine_.registers.size(), {});
  for (ir::Register reg = 0; reg < routine_.parameter_count; ++reg) lives_[reg].start = 0;
  loops_.clear();
  const std::vector<uint32_t>& starts = routine_.block_starts;
  for (size_t block = 0; block + 1 < starts.size(); ++block) {
    const uint32_t first = starts[block];
    for (uint32_t i = first, end = starts[block + 1]; i < end; ++i) {
      const Code& code = routine_.codes[i];
      if (code.dropped) continue;
      for (const Argument& operand : code.arguments()) {
        if (operand.reg == ir::no_register) continue;
        Life& life = lives_[operand.reg];
        const bool is_written = operand.kind.role == vm::Role::out;
        const uint32_t point = i * 2 + (is_written ? 2 : 1);
        if (point < life.start) life.start = point, life.is_local = is_written;
        life.end = std::max(life.end, point);
        life.is_local = life.is_local && life.start > first * 2;
      }
      for (const ir::BlockId target : routine_.targets_of(code)) {
        if (starts[target] <= i) loops_.push_back({starts[target] * 2 + 1, i * 2 + 2});
      }
    }
  }
}

// Backward jumps that overlap count as one loop.
void Allocator::merge_loops() {
  std::ranges::sort(loops_, {}, &Stretch::start);
  size_t count = 0;
  for (const Stretch loop : loops_) {
    if (count == 0 || loop.start > loops_[count - 1].end) loops_[count++] = loop;
    loops_[count - 1].end = std::max(loops_[count - 1].end, loop.end);
  }
  loops_.resize(count);
}

// Outside all loops, just the point.
Allocator::Stretch Allocator::loop_around(uint32_t point) const {
  const auto loop = std::ranges::lower_bound(loops_, point, {}, &Stretch::end);
  return loop != loops_.end() && loop->start <= point ? *loop : Stretch{point, point};
}

// Gives each register but the arguments a number.
void Allocator::scan() {
  points_.assign(routine_.codes.size() * 2 + 1, {});
  for (auto reg = static_cast<ir::Register>(lives_.size()); reg-- > 0;) {
    Life& life = lives_[reg];
    if (life.start == none || routine_.registers[reg].is_argument) continue;
    const uint32_t start = life.is_local ? life.start : loop_around(life.start).start;
    const uint32_t end = life.is_local ? life.end : loop_around(life.end).end;
    life.next_to_start = std::exchange(points_[start].first_to_start, reg);
    life.next_to_end = std::exchange(points_[end].first_to_end, reg);
  }

  types_.clear();
  for (std::vector<uint32_t>& spare : spare_) spare.clear();
  const auto spare_for = [&](ir::Register reg) -> auto& {
    return spare_[static_cast<int>(routine_.registers[reg].type)];
  };
  for (const Point point : points_) {
    for (ir::Register reg = point.first_to_start; reg != none; reg = lives_[reg].next_to_start) {
      if (std::vector<uint32_t>& spare = spare_for(reg); spare.empty()) {
        lives_[reg].number = static_cast<uint32_t>(types_.size());
        types_.push_back(routine_.registers[reg].type);
      } else {
        lives_[reg].number = spare.back();
        spare.pop_back();
      }
    }
    for (ir::Register reg = point.first_to_end; reg != none; reg = lives_[reg].next_to_end) {
      spare_for(reg).push_back(lives_[reg].number);
    }
  }
}

void Allocator::renumber() {
  const auto top = static_cast<uint32_t>(types_.size());
  for (ir::Register reg = 0; reg < lives_.size(); ++reg) {
    if (!routine_.registers[reg].is_argument) continue;
    lives_[reg].number = static_cast<uint32_t>(types_.size());
    types_.push_back(routine_.registers[reg].type);
  }
  for (Code& code : routine_.codes) {
    if (code.dropped) continue;
    for (Argument& operand : code.arguments()) {
      if (operand.reg != ir::no_register) {
        operand.reg = lives_[operand.reg].number;
      } else if (operand.kind.role == vm::Role::callee) {
        operand.reg = top;
      }
    }
    const Argument* operands = code.operands;
    code.dropped = code.operation == vm::Operation::move && operands[0].kind.role == vm::Role::out &&
                   operands[1].kind.role == vm::Role::in && operands[0].reg == operands[1].reg;
  }
}

}  // namespace ruse::bytecode
