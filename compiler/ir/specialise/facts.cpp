#include "compiler/ir/specialise/facts.h"

#include "compiler/ir/ops.h"

namespace ruse::ir {

const Question* Facts::origin_of(Value value) const {
  for (uint32_t i = count_; i-- > 0;) {
    if (facts_[i].answer == value && facts_[i].question.op != Op::load) return &facts_[i].question;
  }
  return nullptr;
}

void Facts::add(const Question& question, Value answer) {
  if (count_ == capacity) {
    constexpr uint32_t dropped = capacity / 4;
    std::copy(facts_ + dropped, facts_ + capacity, facts_);
    count_ -= dropped;
  }
  facts_[count_++] = {question, answer};
}

void Facts::set(const Question& question, Value answer) {
  for (uint32_t i = count_; i-- > 0;) {
    if (facts_[i].question != question) continue;
    facts_[i].answer = answer;
    return;
  }
  add(question, answer);
}

void Facts::keep_common(const Facts& other) {
  forget_if([&](const Fact& fact) { return other.answer(fact.question) != fact.answer; });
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
