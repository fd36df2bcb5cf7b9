#include "vm/runtime/state/strings.h"

namespace ruse::vm {

Strings::Strings(const ruse_allocator& allocator)
    : text_(allocator),
      rows_(allocator),
      numbers_(allocator),
      order_(allocator),
      by_text_(allocator),
      by_number_(allocator),
      moved_texts_(allocator) {}

bool Strings::has(const Program& program, ruse_string string) const {
  if (program.find_literal(string) != no_index) return true;
  const Locked locked(lock);
  return row_of(string) != no_index;
}

View<char> Strings::text_of(const Program& program, ruse_string string) const {
  if (const uint32_t literal = program.find_literal(string); literal != no_index) return program.strings()[literal];
  const Locked locked(lock);
  const uint32_t row = row_of(string);
  return row != no_index ? own()[row] : view_of("");
}

bool Strings::find(const Program& program, View<char> text, ruse_string& string) const {
  if (const uint32_t literal = program.find_string(text); program.is_literal(literal)) {
    string = program.literal_number(literal);
    return true;
  }
  const Locked locked(lock);
  const uint32_t row = by_text_.find(own(), text);
  if (row != no_index) string = numbers_[row];
  return row != no_index;
}

bool Strings::reserve_more(uint64_t count, uint64_t size) {
  const uint64_t needed = text_.size() + size + count;
  if (needed >= first_hashed_number) return false;
  if (needed > text_.capacity()) {
    // A callback, perhaps on another thread, may be reading the old text.
    Array<char> larger(text_.allocator());
    if (!moved_texts_.reserve_more(1) || !larger.reserve(needed + needed / 2)) return false;
    larger.assign(text_);
    moved_texts_.add(std::exchange(text_, std::move(larger)));
  }
  return rows_.reserve_more(count) && numbers_.reserve_more(count) && order_.reserve_more(count) &&
         by_text_.reserve(own(), rows_.size() + count) && by_number_.reserve(numbers(), rows_.size() + count);
}

ruse_string Strings::intern(const Program& program, View<char> text, ruse_string wanted) {
  if (const uint32_t literal = program.find_string(text); program.is_literal(literal))
    return program.literal_number(literal);
  const Locked locked(lock);
  if (const uint32_t row = by_text_.find(own(), text); row != no_index) return numbers_[row];
  if (!reserve_more(1, text.size())) return 0;

  const uint32_t row = count();
  ruse_string number = wanted >= first_hashed_number ? wanted : hashed_number(text.data(), text.size());
  if (numbers_in_turn) number = first_hashed_number + row;
  while (program.find_literal(number) != no_index || row_of(number) != no_index) number = next_hashed_number(number);
  rows_.add(StringInfo{static_cast<uint32_t>(text_.size()), text.size()});
  numbers_.add(number);
  order_.add(uint64_t{number} << 32 | row);
  text_.append(text.data(), text.size());
  text_.add('\0');
  by_text_.add(own(), row);
  by_number_.add(numbers(), row);
  return number;
}

void Strings::settle() {
  moved_texts_.truncate(0);
  // A heap takes a fraction of the code of std::sort.
  std::partial_sort(order_.begin() + std::exchange(settled_, count()), order_.end(), order_.end());
}

uint32_t Strings::first_in_run(const Program& program, uint32_t number) const {
  while (has(program, previous_hashed_number(number))) number = previous_hashed_number(number);
  return number;
}

bool Strings::is_in_run(const Program& program, uint32_t number) const {
  const uint32_t rank = number - first_hashed_number;
  if (number < first_hashed_number || (rank < count() && is_in_turn(rank)) || row_of(number) == no_index) return false;
  return has(program, previous_hashed_number(number)) || has(program, next_hashed_number(number));
}

bool Strings::has_runs(const Program& program) const {
  return std::any_of(numbers_.begin(), numbers_.end(), [&](uint32_t number) { return is_in_run(program, number); });
}

template <class Visit>
bool Strings::pair_arrays(const Strings& other, const Visit& visit) {
  return visit(text_, other.text_) && visit(rows_, other.rows_) && visit(numbers_, other.numbers_) &&
         visit(order_, other.order_) && visit(by_text_.buckets, other.by_text_.buckets) &&
         visit(by_number_.buckets, other.by_number_.buckets);
}

bool Strings::reserve_like(const Strings& other) {
  return pair_arrays(other, [](auto& to, const auto& from) { return to.reserve(from.size()); });
}

void Strings::assign(const Strings& other) {
  pair_arrays(other, [](auto& to, const auto& from) {
    to.assign(from);
    return true;
  });
  settled_ = other.settled_;
}

}  // namespace ruse::vm
