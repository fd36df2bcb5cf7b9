#include "compiler/ir/specialise/facts.h"

#include "compiler/ir/ops.h"

namespace ruse::ir {

const Expression* Facts::origin_of(Value value) const {
  for (uint32_t i = count_; i-- > 0;) {
    if (facts_[i].value == value && facts_[i].expression.op != Op::load) return &facts_[i].expression;
  }
  return nullptr;
}

template <class Test>
void Facts::forget_if(Test test) {
  uint32_t kept = 0;
  while (kept < count_ && !test(facts_[kept])) ++kept;
  if (kept == count_) return;
  for (uint32_t row = kept + 1; row < count_; ++row) {
    if (!test(facts_[row])) facts_[kept++] = facts_[row];
  }
  count_ = kept;
  filters_ = {};
  for (uint32_t row = 0; row < count_; ++row) note(facts_[row].expression);
}

void Facts::forget_oldest() {
  forget_if([&](const Fact& fact) { return &fact < facts_ + capacity / 4; });
}

void Facts::set(const Expression& expression, Value value) {
  if (const uint32_t row = find(expression); row != absent) {
    facts_[row].value = value;
  } else {
    add(expression, value);
  }
}

void Facts::keep_common(const Facts& other) {
  // What two paths both know, they mostly learnt before they parted, and so have in the same order.
  const Fact* next = other.facts_;
  forget_if([&](const Fact& fact) {
    if (next == other.facts_ + other.count_ || next->expression != fact.expression) {
      const uint32_t row = other.find(fact.expression);
      if (row == absent) return true;
      next = other.facts_ + row;
    }
    return next++->value != fact.value;
  });
}

void Facts::forget_register(Value reg) {
  forget_if([&](const Fact& fact) {
    return fact.value == reg ||
           (fact.expression.op != Op::load && (fact.expression.a == reg || fact.expression.b == reg));
  });
}

void Facts::forget_memory(const Address& address, uint64_t size) {
  const Expression written = Expression::of(Width::u8, address);
  const uint64_t end = address.offset + size + (address.index != no_register ? address.limit : 0);
  forget_if([&](const Fact& fact) {
    const Expression& cell = fact.expression;
    // A sense that is not bound is read from its key.
    const bool same_space = cell.space == address.space || (cell.space == Space::sense && address.space == Space::key);
    const auto offset = static_cast<uint64_t>(cell.b);
    return cell.op == Op::load && same_space && cell.a == written.a && offset < end &&
           offset + size_of(cell.width) > address.offset;
  });
}

void Facts::forget_outside(uint32_t window) {
  forget_if([&](const Fact& fact) {
    const Expression& cell = fact.expression;
    if (cell.op != Op::load) return cell.op == Op::alive;
    return cell.space != Space::scratch || static_cast<uint64_t>(cell.b) + size_of(cell.width) > window;
  });
}

}  // namespace ruse::ir
