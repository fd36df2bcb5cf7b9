#include "compiler/ir/lookup/table.h"

#include <algorithm>
#include <cstring>

#include "compiler/ir/ops.h"

namespace ruse::ir {
namespace {

constexpr uint32_t item_size = sizeof(uint32_t);

uint32_t add_constants(std::vector<uint8_t>& constants, const Column& column) {
  const size_t offset = (constants.size() + item_size - 1) / item_size * item_size;
  constants.resize(offset + column.size() * item_size);
  for (size_t row = 0; row < column.size(); ++row) {
    const auto bits = static_cast<uint32_t>(column[row].bits);
    std::memcpy(&constants[offset + row * item_size], &bits, item_size);
  }
  return static_cast<uint32_t>(offset);
}

}  // namespace

Column LookupTable::column_of(const Operand& operand) const {
  if (operand.is_constant()) return Column(row_count, operand);
  const auto found = columns.find(operand.reg);
  return found != columns.end() ? found->second : Column{};
}

Operand add_register(Function& function, Type type) {
  function.registers.push_back(type);
  return {type, static_cast<Register>(function.registers.size() - 1)};
}

Operand read_column(Draft& draft, Module& module, const LookupTable& table, const Column& column,
                    List<Instruction>& code) {
  if (std::ranges::count(column, column[0]) == std::ssize(column)) return column[0];
  const uint32_t position = code.empty() ? draft.function.position : code.back().position;
  const Operand distance = add_register(draft.function, Type::i32);
  const Operand value = add_register(draft.function, column[0].type);
  code.add(draft.arena,
           Instruction{
               .op = Op::multiply, .result = distance.reg, .position = position, .a = table.row, .b = i32(item_size)});
  code.add(draft.arena, Instruction{.op = Op::load,
                                    .width = value.type == Type::f32 ? Width::f32 : Width::i32,
                                    .result = value.reg,
                                    .position = position,
                                    .at = {Space::constant, 0, add_constants(module.tables.constants, column),
                                           distance.reg, static_cast<uint32_t>(column.size() - 1) * item_size}});
  return value;
}

void read_columns_in_place(Draft& draft, Module& module, const LookupTable& table) {
  for (Block& block : draft.function.blocks) {
    bool reads_column = false;
    for_each_read(std::as_const(block), [&](Register reg) { reads_column |= table.columns.contains(reg); });
    if (!reads_column) continue;

    List<Instruction> code;
    const auto read = [&](Operand& operand) {
      if (operand.is_register() && table.columns.contains(operand.reg))
        operand = read_column(draft, module, table, table.columns.at(operand.reg), code);
    };
    for (Instruction instruction : block.instructions) {
      for (Operand* operand : {&instruction.a, &instruction.b, &instruction.c}) read(*operand);
      std::ranges::for_each(instruction.arguments, read);
      for (const Register index : {instruction.at.index, instruction.from.index}) {
        if (!table.columns.contains(index)) continue;
        Operand value{Type::i32, index};
        read(value);
        code.add(draft.arena,
                 Instruction{.op = Op::move, .result = index, .position = instruction.position, .a = value});
      }
      code.add(draft.arena, instruction);
    }
    Terminator& end = block.end;
    read(end.value);
    if (end.kind == Terminator::Kind::branch && end.value.is_constant()) {
      const BlockId target = end.targets[end.value.bits != 0 ? 0 : 1];
      end = {.kind = Terminator::Kind::jump, .position = end.position, .targets = {draft.arena, std::span(&target, 1)}};
    }
    block.instructions = code;
  }
}

}  // namespace ruse::ir
