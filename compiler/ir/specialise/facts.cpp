#include "compiler/ir/specialise/facts.h"

#include "compiler/ir/ops.h"

namespace ruse::ir {

const Question* Facts::origin_of(Value value) const {
  for (uint32_t i = count_; i-- > 0;) {
    if (facts_[i].answer == value && facts_[i].question.op != Op::load) return &facts_[i].question;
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
  for (uint32_t row = 0; row < count_; ++row) note(facts_[row].question);
}

void Facts::forget_oldest() {
  forget_if([&](const Fact& fact) { return &fact < facts_ + capacity / 4; });
}

void Facts::set(const Question& question, Value answer) {
  if (const uint32_t row = find(question); row != absent) {
    facts_[row].answer = answer;
  } else {
    add(question, answer);
  }
}

void Facts::keep_common(const Facts& other) {
  // What two paths both know, they mostly learnt before they parted, and so have in the same order.
  const Fact* next = other.facts_;
  forget_if([&](const Fact& fact) {
    if (next == other.facts_ + other.count_ || next->question != fact.question) {
      const uint32_t row = other.find(fact.question);
      if (row == absent) return true;
      next = other.facts_ + row;
    }
    return next++->answer != fact.answer;
  });
}

void Facts::forget_register(Value reg) {
  forget_if([&](const Fact& fact) {
    return fact.answer == reg || (fact.question.op != Op::load && (fact.question.a == reg || fact.question.b == reg));
  });
}

void Facts::forget_memory(const Address& address, uint64_t size) {
  const Question written = Question::of(Width::u8, address);
  const uint64_t end = address.offset + size + (address.index != no_register ? address.limit : 0);
  forget_if([&](const Fact& fact) {
    const Question& cell = fact.question;
    // A sense that is not bound is read from its key.
    const bool same_space = cell.space == address.space || (cell.space == Space::sense && address.space == Space::key);
    const auto offset = static_cast<uint64_t>(cell.b);
    return cell.op == Op::load && same_space && cell.a == written.a && offset < end &&
           offset + size_of(cell.width) > address.offset;
  });
}

void Facts::forget_outside(uint32_t window) {
  forget_if([&](const Fact& fact) {
    const Question& cell = fact.question;
    if (cell.op != Op::load) return cell.op == Op::alive;
    return cell.space != Space::scratch || static_cast<uint64_t>(cell.b) + size_of(cell.width) > window;
  });
}

}  // namespace ruse::ir
