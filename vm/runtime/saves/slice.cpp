#include "vm/runtime/saves/slice.h"

#include <bit>

#include "vm/format/footprint.h"
#include "vm/format/instruction.h"
#include "vm/format/string_numbers.h"

namespace ruse::vm {
namespace {

// Constants are kept in blocks, so that each value stays aligned. Those are its rows here.
constexpr uint32_t block_size = 8;

// These have no marks. Their rows are copied for the one row that owns them.
constexpr bool is_owned(Table table) {
  return table == Table::text || table == Table::indices || table == Table::register_types ||
         table == Table::code_positions || table == Table::code;
}

// The table that has a row for each row of this one.
constexpr Table companion_of(Table table) {
  switch (table) {
    case Table::strings: return Table::literal_numbers;
    case Table::nodes: return Table::node_shapes;
    case Table::states: return Table::state_shapes;
    case Table::fields: return Table::field_shapes;
    case Table::carried_keys: return Table::key_uses;
    default: return no_table;
  }
}

}  // namespace

Slice::Slice(const Program& program, const ruse_allocator& allocator)
    : program_(program), marks_(allocator), pending_(allocator), outputs_(allocator), file_(allocator) {}

bool Slice::prepare() {
  for (uint32_t number = 0; number < table_count; ++number) {
    const auto table = static_cast<Table>(number);
    // An empty range may start just past the last row.
    first_marks_[number + 1] = first_marks_[number] + (is_owned(table) ? 0 : size_of(table) / 32 + 1);
  }
  if (!marks_.fill(first_marks_[table_count])) return false;

  // Row 0 of these means none.
  for (const Table table : {Table::strings, Table::positions, Table::labels}) keep(table, 0);
  keep(Table::entries, image_.tables.program.initialise_team_entry);
  for (uint32_t key = 0; key < image_.tables.keys.size(); ++key) {
    if (!lies_in_agent(image_.tables.keys[key].kind)) keep(Table::keys, key);
  }
  for (const Table table : {Table::world_senses, Table::renames}) {
    for (uint32_t row = 0; row < size_of(table); ++row) keep(table, row);
  }
  return true;
}

uint32_t Slice::size_of(Table table) const {
  const uint32_t rows = image_.rows_of(table).size();
  return table == Table::constants ? (rows + block_size - 1) / block_size : rows;
}

bool Slice::has(Table table, uint32_t row) const {
  return is_whole_ || (marks_[place_of(table, row)].bits >> row % 32 & 1) != 0;
}

void Slice::keep(Table table, uint32_t row) {
  if (table == no_table || row >= size_of(table) || has(table, row)) return;
  marks_[place_of(table, row)].bits |= 1U << row % 32;
  has_failed_ = has_failed_ || !pending_.reserve_more(1);
  if (!has_failed_) pending_.add(Pending{table, row});
  keep(companion_of(table), row);
}

void Slice::keep_literals_in(const uint8_t* bytes, size_t size, uint32_t step) {
  for (size_t at = 0; at + sizeof(ruse_string) <= size; at += step) {
    const auto number = load<ruse_string>(bytes + at);
    if (number >= first_hashed_number) keep(Table::strings, program_.find_literal(number));
  }
}

uint32_t Slice::rank_of(Table table, uint32_t row) const {
  const Marks& marks = marks_[place_of(table, row)];
  uint32_t rank = marks.before;
  for (uint32_t bits = marks.bits & ((1U << row % 32) - 1); bits != 0; bits &= bits - 1) ++rank;
  return rank;
}

uint32_t Slice::output_size(Table table) const {
  return outputs_.empty() ? 0 : static_cast<uint32_t>(outputs_[static_cast<uint32_t>(table)].size() / row_size(table));
}

uint8_t* Slice::append(Table table, const void* bytes, size_t size) {
  if (outputs_.empty()) return nullptr;
  Array<uint8_t>& output = outputs_[static_cast<uint32_t>(table)];
  // Forged rows can share what they own, and then come to more than the whole did.
  has_failed_ = has_failed_ || output.size() + size > max_image_size || !output.reserve_more(size);
  if (has_failed_) return nullptr;
  output.append(static_cast<const uint8_t*>(bytes), size);
  return output.end() - size;
}

void Slice::row(Table table, uint32_t& row) {
  if (outputs_.empty()) return keep(table, row);
  if (table != no_table && row < size_of(table)) row = rank_of(table, row);
}

void Slice::rows(Table table, uint32_t& first, uint32_t count) {
  // The verifier does not look at a range that its row has no use for.
  if (uint64_t{first} + count > size_of(table)) return;
  if (is_owned(table)) {
    const Range range{std::exchange(first, output_size(table)), count};
    uint8_t* copy = append(table, image_.rows_of(table).data() + range.first, count);
    if (table == Table::code) visit_code(range, first, copy);
  } else if (outputs_.empty()) {
    for (uint32_t index = 0; index < count; ++index) keep(table, first + index);
  } else {
    first = rank_of(table, first);
  }
}

void Slice::list(Table table, uint32_t& first, uint32_t count) {
  for (uint32_t index : image_.tables.indices[{std::exchange(first, output_size(Table::indices)), count}]) {
    row(table, index);
    append(Table::indices, &index, sizeof index);
  }
}

void Slice::constants(uint32_t& offset, uint32_t size) {
  uint32_t block = offset / block_size;
  rows(Table::constants, block, (offset % block_size + size + block_size - 1) / block_size);
  offset = block * block_size + offset % block_size;
}

void Slice::visit_operand(OperandKind kind, Operand& operand, const Operand& subject) {
  if (!kind.is_memory()) {
    const auto service = static_cast<Service>(operand[Part::high]);
    return row(kind.role == Role::service ? table_of(service) : table_of(kind.role), operand[Part::value]);
  }
  const auto space = static_cast<Space>(operand[Part::space]);
  if (space == Space::key || space == Space::sense) row(Table::keys, operand[Part::key]);
  if (space == Space::constant)
    constants(operand[Part::offset], operand[Part::limit] + footprint_of(image_.tables, kind.shape, subject).size);
}

// Every part that names a row takes 4 bytes, so no instruction moves.
void Slice::visit_code(Range code, uint32_t new_first, uint8_t* copy) {
  const uint8_t* bytes = image_.code.data() + code.first;
  if (outputs_.empty()) keep_literals_in(bytes, code.count, opcode_size);
  Instruction instruction;
  for (uint32_t at = 0; decode(bytes + at, code.count - at, instruction); at += instruction.size) {
    const OpcodeInfo& info = info_of(instruction.opcode);
    const Operand subject = instruction.operands[0];
    for (uint32_t i = 0; i < info.operand_count; ++i) visit_operand(info.operands[i], instruction.operands[i], subject);
    if (copy != nullptr) encode(instruction.opcode, instruction.operands, copy + at);
  }
  for (uint32_t index = find_code_position(image_, code.first); index < image_.code_positions.size(); ++index) {
    CodePosition place = image_.code_positions[index];
    if (place.offset >= code.first + code.count) break;
    place.offset = std::max(place.offset, code.first) - code.first + new_first;
    row(Table::positions, place.position);
    append(Table::code_positions, &place, sizeof place);
  }
}

void Slice::visit(Table table, uint32_t row) {
  const View<uint8_t> all = image_.rows_of(table);
  if (table == Table::constants) {
    const View<uint8_t> block = all[{row * block_size, std::min(block_size, all.size() - row * block_size)}];
    if (outputs_.empty()) keep_literals_in(block.data(), block.size(), sizeof(ruse_string));
    append(table, block.data(), block.size());
    return;
  }
  uint32_t words[*std::max_element(row_sizes, row_sizes + table_count) / sizeof(uint32_t)];
  std::memcpy(words, all.data() + size_t{row} * row_size(table), row_size(table));
  switch (table) {
#define RUSE_CASE(Row, name) \
  case Table::name: visit_references(*reinterpret_cast<Row*>(words), *this); break;  // NOLINT(*-macro-parentheses)
    RUSE_FILE_TABLES(RUSE_CASE)                                                      // NOLINT(bugprone-branch-clone)
#undef RUSE_CASE
  }
  append(table, words, row_size(table));
}

void Slice::follow_pending() {
  while (!pending_.empty()) {
    const Pending next = pending_[pending_.size() - 1];
    pending_.truncate(pending_.size() - 1);
    visit(next.table, next.row);
  }
}

void Slice::copy_marked_rows() {
  while (outputs_.size() < table_count) outputs_.add(outputs_.allocator());
  // Every rank must be known before any row is renumbered.
  for (const bool copies : {false, true}) {
    for (uint32_t table = 0; table < table_count; ++table) {
      uint32_t marked = 0;
      for (uint32_t place = first_marks_[table]; place < first_marks_[table + 1]; ++place) {
        marks_[place].before = marked;
        for (uint32_t bits = marks_[place].bits; bits != 0; bits &= bits - 1, ++marked) {
          if (copies) visit(static_cast<Table>(table), (place - first_marks_[table]) * 32 + std::countr_zero(bits));
        }
      }
    }
  }
}

bool Slice::write_file() {
  Image part = image_;
  row(Table::entries, part.tables.program.initialise_team_entry);
  for (uint32_t number = 0; number < table_count; ++number) {
    const auto table = static_cast<Table>(number);
    part.set_rows(table, {outputs_[number].data(), output_size(table)});
  }
  return vm::write_file(part, file_);
}

bool Slice::finish() {
  if (is_whole_) return program_.write_file(file_);
  follow_pending();
  // Nothing refers to these. They say more about the names that are kept.
  for (const Table table : {Table::short_names, Table::private_names}) {
    static_assert(offsetof(ShortName, name) == offsetof(PrivateName, name));
    for (uint32_t row = 0; row < size_of(table); ++row) {
      const uint8_t* name = image_.rows_of(table).data() + size_t{row} * row_size(table) + offsetof(ShortName, name);
      if (has(Table::strings, load<uint32_t>(name))) keep(table, row);
    }
  }
  follow_pending();
  if (has_failed_ || !outputs_.reserve(table_count)) return false;
  copy_marked_rows();
  return !has_failed_ && write_file();
}

}  // namespace ruse::vm
