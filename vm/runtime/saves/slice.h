// The part of a program that some of its rows lead to, as an image of its own. A save holds one, so that it grows with
// its agents and not with the game.
//
// It works as a compacting collector does. First it marks each row that can be reached. Then it copies those in their
// order, and gives each reference the number of marked rows before the one that it names.
#pragma once

#include "vm/format/references.h"
#include "vm/runtime/program/program.h"

namespace ruse::vm {

class Slice {
 public:
  // Version 1 numbered its literals by their rows, so a slice of such a program is all of it.
  static bool can_cut(const Program& program) { return !program.tables().literal_numbers.empty(); }

  Slice(const Program& program, const ruse_allocator& allocator);
  // This keeps what every world has: the shared keys and the world senses.
  [[nodiscard]] bool prepare();

  void keep(Table table, uint32_t row);
  // Any four bytes, at a multiple of `step`, may be a string. To take another value for one does no harm.
  void keep_literals_in(const uint8_t* bytes, size_t size, uint32_t step);
  // False if memory was refused, here or before.
  [[nodiscard]] bool finish();

  [[nodiscard]] bool has(Table table, uint32_t row) const;
  // In rows of the whole program.
  [[nodiscard]] uint32_t size_of(Table table) const;
  [[nodiscard]] View<uint8_t> file() const { return {file_.data(), static_cast<uint32_t>(file_.size())}; }

  // What references.h asks of a visitor. These mark until `finish` has found all, and then they renumber.
  void row(Table table, uint32_t& row);
  void rows(Table table, uint32_t& first, uint32_t count);
  void list(Table table, uint32_t& first, uint32_t count);
  void constants(uint32_t& offset, uint32_t size);

 private:
  struct Pending {
    Table table;
    uint32_t row;
  };
  // Thirty-two rows of one table.
  struct Marks {
    uint32_t bits;
    uint32_t before;  // how many of the table's earlier rows are marked
  };

  [[nodiscard]] size_t place_of(Table table, uint32_t row) const {
    return first_marks_[static_cast<uint32_t>(table)] + row / 32;
  }
  [[nodiscard]] uint32_t rank_of(Table table, uint32_t row) const;
  [[nodiscard]] uint32_t output_size(Table table) const;
  // Null while it marks, or if there is no memory.
  uint8_t* append(Table table, const void* bytes, size_t size);

  void follow_pending();
  void visit(Table table, uint32_t row);
  void visit_code(Range code, uint32_t new_first, uint8_t* copy);
  void visit_operand(OperandKind kind, Operand& operand, const Operand& subject);
  void copy_marked_rows();
  [[nodiscard]] bool write_file();

  const Program& program_;
  const Image& image_ = program_.image;
  const bool is_whole_ = !can_cut(program_);
  uint32_t first_marks_[table_count + 1] = {};
  Array<Marks> marks_;
  Array<Pending> pending_;
  Array<Array<uint8_t>> outputs_;  // by table; none while it marks
  Array<uint8_t> file_;
  bool has_failed_ = false;
};

}  // namespace ruse::vm
