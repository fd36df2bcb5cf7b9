// `xs.sort(f)`: a merge sort of the items' indices, which is stable, and calls `f` once for each item.
//
//   ranks[i] = f(xs[i]); order[i] = i
//   for width in 1, 2, 4, ...: merge each two runs of that width, from one half of `order` into the other
//   result[i] = xs[order[i]]
#include <cmath>

#include "compiler/lower/values/containers.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

struct Merge {
  Value ranks, order;
  Operand count;
  Operand from, to;  // where the two halves of `order` start

  Operand index_at(Code& code, Operand position) const {
    return code.scalar(item_of(code, order, code.compute(Op::add, from, position)));
  }

  Operand rank_at(Code& code, Operand position) const {
    return code.scalar(item_of(code, ranks, index_at(code, position)));
  }

  void write_pass(Code& code, Operand width) const {
    const Operand left = code.variable(ir::i32(0));
    const Operand middle = code.variable(ir::i32(0));
    const Operand right = code.variable(ir::i32(0));
    const Operand end = code.variable(ir::i32(0));
    for_each_index(code, ir::i32(0), count, [&](Operand position) {
      code.if_then(code.compute(Op::equal, position, end), [&] {
        code.assign(left, position);
        code.assign(middle, code.compute(Op::min, code.compute(Op::add, position, width), count));
        code.assign(right, middle);
        code.assign(end, code.compute(Op::min, code.compute(Op::add, middle, width), count));
      });
      const BlockId after = code.new_block();
      const auto taking = [&](Operand side) {
        return code.out_of_line([&] {
          const Operand index = index_at(code, side);
          code.store(Width::i32, item_of(code, order, code.compute(Op::add, to, position)).at, index);
          code.assign(side, code.plus(side, 1));
          code.jump(after);
        });
      };
      const BlockId take_left = taking(left);
      const BlockId take_right = taking(right);
      code.jump_unless(code.compute(Op::less, left, middle), take_right);
      code.jump_unless(code.compute(Op::less, right, end), take_left);
      const Operand right_rank = rank_at(code, right);
      code.branch(code.compute(Op::less, right_rank, rank_at(code, left)), take_right, take_left);
      code.switch_to(after);
    });
  }
};

// Every comparison with a NaN is false, which would spoil the order of the other items. So a NaN sorts last.
Value comparable(Code& code, Value rank) {
  if (rank.operand.type != ir::Type::f32) return rank;
  const Operand is_number = code.compute(Op::equal, rank.operand, rank.operand);
  return {rank.layout, code.compute(Op::select, is_number, rank.operand, ir::f32(INFINITY))};
}

}  // namespace

Value sorted(Code& code, const Value& list, const model::Operation& sort) {
  Layouts& layouts = code.unit.layouts;
  const uint32_t capacity = list.layout->capacity;
  // The function may change the list itself.
  const Value items = code.keep(list);
  const Merge merge{code.local(layouts.list_of(layouts.of(sort.operands[2]->type), capacity)),
                    code.local(layouts.list_of(layouts.integer(), 2 * capacity)), code.scalar(count_of(code, items)),
                    code.variable(ir::i32(0)), code.variable(ir::i32(capacity))};
  for_each_index(code, ir::i32(0), merge.count, [&](Operand index) {
    const Value rank = comparable(code, call_for_item(code, sort, item_of(code, items, index)));
    code.put(item_of(code, merge.ranks, index), rank);
    code.store(Width::i32, item_of(code, merge.order, index).at, index);
  });

  const Operand width = code.variable(ir::i32(1));
  const BlockId head = code.new_block();
  const BlockId merged = code.new_block();
  code.continue_at(head);
  code.jump_unless(code.compute(Op::less, width, merge.count), merged);
  code.burn(fuel_per_index);
  merge.write_pass(code, width);
  code.assign(merge.from, merge.to);
  code.assign(merge.to, code.compute(Op::subtract, ir::i32(capacity), merge.from));
  code.assign(width, code.compute(Op::add, width, width));
  code.jump(head);

  code.switch_to(merged);
  const Value result = code.keep(items);
  for_each_index(code, ir::i32(0), merge.count, [&](Operand position) {
    const Value item = item_of(code, items, merge.index_at(code, position));
    code.put(item_of(code, result, position), item);
  });
  return result;
}

}  // namespace ruse::lower
