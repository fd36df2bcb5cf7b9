// A roll grows with the 24 random bits that it is made from. So comparing it with a number is comparing those bits with
// a threshold, which a search finds.
#include <algorithm>
#include <cmath>

#include "compiler/ir/lookup/table.h"
#include "compiler/ir/ops.h"
#include "vm/core/random.h"

namespace ruse::ir {
namespace {

constexpr uint32_t unused_bits = 8, draw_count = 1U << (32 - unused_bits);

// The first draw for which a comparison with the roll on its left is false, or one with the roll on its right is true.
int32_t threshold_of(Op comparison, bool is_on_left, float total, float bound) {
  uint32_t low = 0;
  for (uint32_t high = draw_count; low < high;) {
    const uint32_t middle = (low + high) / 2;
    const float roll = vm::random_roll(middle << unused_bits, total);
    const float left = is_on_left ? roll : bound, right = is_on_left ? bound : roll;
    const bool holds = comparison == Op::less ? left < right : left <= right;
    holds == is_on_left ? low = middle + 1 : high = middle;
  }
  return static_cast<int32_t>(low);
}

// A roll of any other total faults, or can round up to the total and so start again from 0.
bool gives_rising_rolls(const Operand& total) {
  constexpr float least = 1e-30F;
  return total.bits == 0 || (float_of(total) >= least && std::isfinite(float_of(total)));
}

void compare_as_int(Draft& draft, LookupTable& table, Instruction& draw, std::span<Instruction* const> readers) {
  const Column totals = table.column_of(draw.op == Op::roll ? draw.a : f32(1));
  const auto bound_of = [&](const Instruction& reader) { return reader.a.reg == draw.result ? reader.b : reader.a; };
  const auto compares_with_column = [&](const Instruction* reader) {
    return (reader->op == Op::less || reader->op == Op::less_equal) && !table.column_of(bound_of(*reader)).empty();
  };
  if (totals.empty() || !std::ranges::all_of(totals, gives_rising_rolls) ||
      !std::ranges::all_of(readers, compares_with_column)) {
    return;
  }

  const Operand bits = add_register(draft.function, Type::i32);
  for (Instruction* reader : readers) {
    const bool is_on_left = reader->a.reg == draw.result;
    Column thresholds = table.column_of(bound_of(*reader));
    for (size_t row = 0; row < table.row_count; ++row)
      thresholds[row] = i32(threshold_of(reader->op, is_on_left, float_of(totals[row]), float_of(thresholds[row])));
    const Operand threshold = add_register(draft.function, Type::i32);
    table.columns[threshold.reg] = std::move(thresholds);
    reader->op = is_on_left ? Op::less : Op::less_equal;
    reader->a = is_on_left ? bits : threshold;
    reader->b = is_on_left ? threshold : bits;
  }
  draw = {.op = Op::random_int, .result = bits.reg, .position = draw.position, .a = i32(0), .b = i32(draw_count - 1)};
}

}  // namespace

void compare_draws_as_ints(Draft& draft, LookupTable& table, const std::vector<uint32_t>& writes) {
  std::map<Register, std::pair<Instruction*, std::vector<Instruction*>>> draws;  // each with its readers
  for (Block& block : draft.function.blocks) {
    for (Instruction& each : block.instructions) {
      if ((each.op == Op::random || each.op == Op::roll) && writes[each.result] == 1) draws[each.result].first = &each;
    }
  }
  for (Block& block : draft.function.blocks) {
    for (Instruction& each : block.instructions) {
      for_each_read(each, [&](Register reg) {
        if (const auto draw = draws.find(reg); draw != draws.end()) draw->second.second.push_back(&each);
      });
    }
  }
  for (const auto& [result, uses] : draws) compare_as_int(draft, table, *uses.first, uses.second);
}

}  // namespace ruse::ir
