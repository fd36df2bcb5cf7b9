// Loops. Their counters are locals and never plain registers, since the block may wait.
#include "compiler/lower/bodies/statements.h"
#include "compiler/lower/values/containers.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

void increment(Code& code, const Value& counter) {
  code.store(Width::i32, counter.at, code.plus(code.scalar(counter), 1));
}

// A count that grows whenever code is written that may change the value.
uint32_t count_writes(Code& code, const Value& value) {
  return value.at.space == ir::Space::frame ? code.frame.slot(value.at.base).writes : code.outside_writes;
}

// The variables of a `for` over a list or a map.
struct LoopVariables {
  Value item, value;

  void fetch(Code& code, const Value& container, Operand index) const {
    const bool is_map = container.layout->key != nullptr;
    code.put(item, is_map ? key_of(code, container, index) : item_of(code, container, index));
    if (value.layout != nullptr) code.put(value, item_of(code, container, index));
  }
};

void copy_reversed(Code& code, const Value& copy, const Value& container) {
  code.put(copy, container);
  const Operand count = code.scalar(count_of(code, container));
  for_each_index(code, ir::i32(0), count, [&](Operand from) {
    const Operand to = code.compute(Op::subtract, code.plus(count, -1), from);
    if (container.layout->key != nullptr) code.put(key_of(code, copy, to), key_of(code, container, from));
    code.put(item_of(code, copy, to), item_of(code, container, from));
  });
}

}  // namespace

//   burn a turn's fuel
//   <block>                 `break` goes to on_break, and `continue` to next
// next:
void StatementWriter::write_turn(const model::Block& block, BlockId on_break, Span span,
                                 const model::OptionLoop* offers) {
  const BlockId next = code.new_block();
  code.at(span);
  code.burn(vm::fuel_per_turn);
  if (offers != nullptr) draw_->turns().begin_turn(*offers);
  const ScopedValue paid_by_the_turn(code.frame.uncharged_cost, code.frame.uncharged_cost);
  write_scope(block, {.on_break = on_break, .on_continue = next});
  code.continue_at(next);
  code.at(span);
}

// head:  if not <condition>: goto after
//        <turn>
//        goto head
// after:
void StatementWriter::write(const model::While& loop, Span span) {
  const BlockId head = code.new_block();
  const BlockId after = code.new_block();
  code.continue_at(head);
  require(code, loop.condition, after);
  const ControlDependence::Mark start = dependence.mark();
  dependence.add(loop.condition);
  write_turn(loop.block, after, span);
  dependence.close_loop(start, loop.condition);
  code.jump(head);
  code.switch_to(after);
}

//        i = <from>; end = <to>
// head:  if not i < end: goto after
//        <turn>
//        i += 1; goto head
// after:
void StatementWriter::write(const model::ForRange& loop, Span span) {
  if (loop.offers != nullptr) draw_->turns().begin_loop(*loop.offers);
  const Value counter = code.declare(loop.variable);
  evaluate_into(code, *loop.from, counter);
  const Value end = code.keep(evaluate(code, *loop.to));
  const BlockId head = code.new_block();
  const BlockId after = code.new_block();
  code.continue_at(head);
  const Operand turn = code.scalar(counter);
  code.jump_unless(code.compute(Op::less, turn, code.scalar(end)), after);
  write_turn(loop.block, after, span, loop.offers);
  increment(code, counter);
  code.jump(head);
  code.switch_to(after);
}

// The loop sees the container as it was at the start. Whether that needs a copy is known only once the block is
// written.
//
//        source = <container>, copied if the block may wait or change it; i = 0
// head:  if not i < source.count: goto after
//        item = source[i]; i += 1
//        <turn>
//        goto head
// after:
//
// If the container holds entities and the block may wait, the runtime can remove items between turns, which would spoil
// an index. Then the copy is reversed, and each turn pops its last item.
void StatementWriter::write(const model::ForEach& loop, Span span) {
  if (loop.offers != nullptr) draw_->turns().begin_loop(*loop.offers);
  const Value container = evaluate(code, *loop.container);
  const Value copy = code.local(*container.layout, "#rest");
  const Value counter = code.local(code.unit.layouts.integer());
  code.store(Width::i32, counter.at, ir::i32(0));
  const BlockId copying = code.placeholder();
  const BlockId head = code.new_block();
  const BlockId after = code.new_block();
  code.continue_at(head);
  const LoopVariables variables{code.declare(loop.item), loop.value != nullptr ? code.declare(loop.value) : Value{}};
  const BlockId fetching = code.placeholder();
  const uint32_t writes = count_writes(code, container);
  const uint32_t waits = suspend_point_count;
  write_turn(loop.block, after, span, loop.offers);
  code.jump(head);

  const bool time_passes = suspend_point_count != waits || code.is_test;
  if (time_passes && container.layout->holds_entities) {
    code.fill(copying, [&] { copy_reversed(code, copy, container); });
    code.fill(fetching, [&] {
      const Operand count = code.scalar(count_of(code, copy));
      code.jump_unless(count, after);
      const Operand last = code.plus(count, -1);
      variables.fetch(code, copy, last);
      remove_at(code, copy, last);
    });
  } else {
    const bool is_copied = !container.is_constant() && (time_passes || count_writes(code, container) != writes);
    if (is_copied) code.fill(copying, [&] { code.put(copy, container); });
    code.fill(fetching, [&] {
      const Value& source = is_copied ? copy : container;
      const Operand index = code.scalar(counter);
      code.jump_unless(code.compute(Op::less, index, code.scalar(count_of(code, source))), after);
      variables.fetch(code, source, index);
      increment(code, counter);
    });
  }
  code.switch_to(after);
}

}  // namespace ruse::lower
