// A loop's own state is kept in locals and never in registers, since its block may wait.
#include "compiler/lower/bodies/routine.h"
#include "compiler/lower/values/containers.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

void step_up(Code& code, const Value& counter) {
  code.store(Width::i32, counter.at, code.plus(code.scalar(counter), 1));
}

// Grows with everything that may write to the value.
uint32_t count_writes(Code& code, const Value& value) {
  return value.at.space == ir::Space::frame ? code.frame.slot(value.at.base).writes : code.outside_writes;
}

// The variables of a `for` over a list or a map.
struct Entry {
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

void Routine::write_turn(const model::Block& block, BlockId on_break, Span span, const model::OptionLoop* offers) {
  const BlockId next = code.new_block();
  code.at(span);
  code.burn(vm::fuel_per_turn);
  if (offers != nullptr) draw_->turns().begin_turn(*offers);
  const Setting paid_by_the_turn(code.frame.unpaid_parts, code.frame.unpaid_parts);
  write_scope(block, {.on_break = on_break, .on_continue = next});
  code.continue_at(next);
  code.at(span);
}

void Routine::write(const model::While& loop, Span span) {
  const BlockId head = code.new_block();
  const BlockId after = code.new_block();
  code.continue_at(head);
  require(code, loop.condition, after);
  write_turn(loop.block, after, span);
  code.jump(head);
  code.enter(after);
}

void Routine::write(const model::ForRange& loop, Span span) {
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
  step_up(code, counter);
  code.jump(head);
  code.enter(after);
}

// The loop goes over the container as it was. Whether that takes a copy is known only once the block is written.
void Routine::write(const model::ForEach& loop, Span span) {
  if (loop.offers != nullptr) draw_->turns().begin_loop(*loop.offers);
  const Value container = evaluate(code, *loop.container);
  const Value copy = code.local(*container.layout, "#rest");
  const Value counter = code.local(code.unit.layouts.integer());
  code.store(Width::i32, counter.at, ir::i32(0));
  const BlockId copying = code.gap();
  const BlockId head = code.new_block();
  const BlockId after = code.new_block();
  code.continue_at(head);
  const Entry entry{code.declare(loop.item), loop.value != nullptr ? code.declare(loop.value) : Value{}};
  const BlockId fetching = code.gap();
  const uint32_t writes = count_writes(code, container);
  const uint32_t waits = places_to_wait;
  write_turn(loop.block, after, span, loop.offers);
  code.jump(head);

  const bool time_passes = places_to_wait != waits || code.is_test;
  if (time_passes && container.layout->holds_entities) {
    // What is left can lose entities between turns, so it is taken from the back.
    code.fill(copying, [&] { copy_reversed(code, copy, container); });
    code.fill(fetching, [&] {
      const Operand count = code.scalar(count_of(code, copy));
      code.jump_unless(count, after);
      const Operand last = code.plus(count, -1);
      entry.fetch(code, copy, last);
      remove_at(code, copy, last);
    });
  } else {
    const bool is_copied = !container.is_constant() && (time_passes || count_writes(code, container) != writes);
    if (is_copied) code.fill(copying, [&] { code.put(copy, container); });
    code.fill(fetching, [&] {
      const Value& source = is_copied ? copy : container;
      const Operand index = code.scalar(counter);
      code.jump_unless(code.compute(Op::less, index, code.scalar(count_of(code, source))), after);
      entry.fetch(code, source, index);
      step_up(code, counter);
    });
  }
  code.enter(after);
}

}  // namespace ruse::lower
