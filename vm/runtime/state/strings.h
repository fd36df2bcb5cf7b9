// A world's strings: its program's literals, and those that the game has added.
#pragma once

#include "vm/format/string_numbers.h"
#include "vm/runtime/base/spin_lock.h"
#include "vm/runtime/program/program.h"

namespace ruse::vm {

class Strings {
 public:
  explicit Strings(const ruse_allocator& allocator);

  [[nodiscard]] bool has(const Program& program, ruse_string string) const;
  // Empty for a number that is no string. A zero follows the text, which stays in place until `settle`.
  [[nodiscard]] View<char> text_of(const Program& program, ruse_string string) const;
  // Whether the program or the world has this text. If so, `string` is its number.
  bool find(const Program& program, View<char> text, ruse_string& string) const;

  // Makes room for `count` more strings, with `size` bytes between them.
  [[nodiscard]] bool reserve_more(uint64_t count, uint64_t size);
  // The text's number. A text that is new takes `wanted`, if that is given and free. Gives 0 if there is no memory.
  ruse_string intern(const Program& program, View<char> text, ruse_string wanted = 0);
  // Once no callback is running: frees the texts that have moved, and sorts the strings that are new since the last
  // time, which jobs may have added in any order.
  void settle();

  // The game's strings, which are counted in the order of a save.
  [[nodiscard]] uint32_t count() const { return static_cast<uint32_t>(rows_.size()); }
  [[nodiscard]] uint64_t text_size() const { return text_.size(); }
  [[nodiscard]] ruse_string number_at(uint32_t rank) const { return static_cast<uint32_t>(order_[rank] >> 32); }
  [[nodiscard]] View<char> text_at(uint32_t rank) const { return own()[row_at(rank)]; }
  // Rows count them in the order in which they came. The second gives no_index for any other number.
  [[nodiscard]] uint32_t row_at(uint32_t rank) const { return static_cast<uint32_t>(order_[rank]); }
  [[nodiscard]] uint32_t row_of(ruse_string string) const { return by_number_.find(numbers(), string); }

  // Whether its number is one that version 1 gave, and says nothing of its text.
  [[nodiscard]] bool is_in_turn(uint32_t rank) const { return number_at(rank) == first_hashed_number + rank; }

  // Texts that hash alike take the next numbers that are free, so which has which depends on the job that came first.
  // The lowest of a run of numbers that are taken does not.
  [[nodiscard]] uint32_t first_in_run(const Program& program, uint32_t number) const;
  [[nodiscard]] bool is_in_run(const Program& program, uint32_t number) const;
  [[nodiscard]] bool has_runs(const Program& program) const;

  // The two halves of a copy. Only the first can fail.
  [[nodiscard]] bool reserve_like(const Strings& other);
  void assign(const Strings& other);

  // Set while jobs run, since any of their callbacks may intern a string.
  SpinLock* lock = nullptr;
  // Version 1 numbered the game's strings in the order in which they came.
  bool numbers_in_turn = false;

 private:
  template <class Visit>
  bool pair_arrays(const Strings& other, const Visit& visit);
  [[nodiscard]] StringRows own() const { return {{rows_.data(), count()}, text_.data()}; }
  [[nodiscard]] View<uint32_t> numbers() const { return {numbers_.data(), count()}; }

  Array<char> text_;
  Array<StringInfo> rows_;
  Array<uint32_t> numbers_;  // by row
  Array<uint64_t> order_;    // each string's number, above its row
  StringIndex by_text_;
  NumberIndex by_number_;
  Array<Array<char>> moved_texts_;
  uint32_t settled_ = 0;  // so much of `order_` is final
};

}  // namespace ruse::vm
