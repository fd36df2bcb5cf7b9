#include "compiler/link/code.h"

#include <algorithm>
#include <array>

#include "compiler/ir/ops.h"
#include "vm/format/instruction.h"

namespace ruse::link {
namespace {

using vm::Part;
using vm::Role;
using vm::Table;

// Changes operands where they lie. Every part that names a row takes 4 bytes, so no instruction moves.
class OperandRelocator {
 public:
  explicit OperandRelocator(const Relocation& to) : to_(to) {}

  static constexpr bool names_a_row(vm::OperandKind kind) {
    if (kind.is_memory()) return names_key(kind.space) || kind.space >= vm::Space::constant;
    return kind.role == Role::service || table_of(kind.role) != vm::no_table;
  }

  void relocate(vm::OperandKind kind, uint8_t* operand) const {
    const auto at = [&](Part part) { return operand + vm::size_of(kind, static_cast<uint32_t>(part)); };
    const auto get = [&](Part part) { return vm::load<uint32_t>(at(part)); };
    const auto set = [&](Part part, uint32_t value) { vm::store(at(part), value); };
    if (kind.is_memory()) {
      const auto space =
          kind.space == vm::Space::any ? static_cast<vm::Space>(vm::load<uint16_t>(at(Part::space))) : kind.space;
      if (names_key(space)) set(Part::key, to_.imports.keys[get(Part::key)]);
      if (space == vm::Space::constant) set(Part::offset, to_.first(Table::constants) + get(Part::offset));
      return;
    }
    const Table table =
        kind.role == Role::service ? table_of(static_cast<vm::Service>(get(Part::high))) : table_of(kind.role);
    set(Part::value, to_.row(table, get(Part::value)));
  }

 private:
  static constexpr bool names_key(vm::Space space) { return space == vm::Space::key || space == vm::Space::sense; }

  const Relocation& to_;
};

// Most instructions name no row, and this lets the linker pass them quickly.
struct OpcodeLayout {
  uint8_t offsets[vm::max_operands]{};  // of each operand that may name one; else 0
  bool names_a_row = false;
};
constexpr auto opcode_layouts = [] {
  std::array<OpcodeLayout, vm::opcode_count> layouts{};
  for (uint32_t opcode = 0; opcode < vm::opcode_count; ++opcode) {
    const vm::OpcodeInfo& info = vm::opcode_table[opcode];
    for (uint32_t operand = 0; operand < info.operand_count; ++operand) {
      if (!OperandRelocator::names_a_row(info.operands[operand])) continue;
      layouts[opcode].offsets[operand] = static_cast<uint8_t>(info.offset_of(operand));
      layouts[opcode].names_a_row = true;
    }
  }
  return layouts;
}();

void relocate_instructions(std::span<uint8_t> code, const OperandRelocator& relocator) {
  for (size_t next = 0; next < code.size();) {
    uint8_t* instruction = &code[next];
    const auto opcode = vm::load<uint16_t>(instruction);
    const vm::OpcodeInfo& info = vm::opcode_table[opcode];
    const OpcodeLayout& layout = opcode_layouts[opcode];
    for (uint32_t operand = 0; layout.names_a_row && operand < info.operand_count; ++operand) {
      if (layout.offsets[operand] != 0)
        relocator.relocate(info.operands[operand], instruction + layout.offsets[operand]);
    }
    next += info.size;
    if (info.operation == vm::Operation::jump_table)
      next += size_t{vm::load<uint32_t>(instruction + info.offset_of(1))} * vm::target_size;
  }
}

void relocate(ir::Address& address, const Relocation& to) {
  if (address.space == ir::Space::key || address.space == ir::Space::sense)
    address.base = to.imports.keys[address.base];
  if (address.space == ir::Space::constant) address.offset += to.first(Table::constants);
}

void relocate(ir::Instruction& instruction, const Relocation& to, uint32_t first_function) {
  instruction.position = to.row(Table::positions, instruction.position);
  if (ir::info_of(instruction.op).uses_at) relocate(instruction.at, to);
  if (ir::info_of(instruction.op).uses_from) relocate(instruction.from, to);
  uint32_t& index = instruction.index;
  switch (instruction.op) {
    case ir::Op::call:
    case ir::Op::call_cleanup: index += first_function; break;
    case ir::Op::wake_if_bound: index = to.imports.keys[index]; break;
    case ir::Op::watch: index = to.lanes[index]; break;
    case ir::Op::is_bound:
    case ir::Op::call_extern:
    case ir::Op::start_action:
    case ir::Op::end_action: index = to.imports.externs[index]; break;
    case ir::Op::service: index = to.row(table_of(instruction.service), index); break;
    default: break;
  }
}

}  // namespace

void add_bytecode(bytecode::CodeTables& program, const bytecode::CodeTables& object, const Relocation& to) {
  const uint32_t first_byte = to.first(Table::code);
  for (vm::FunctionInfo function : object.functions) {
    function.name = to.strings[function.name];
    function.position = to.row(Table::positions, function.position);
    function.code.first += first_byte;
    function.registers.first += to.first(Table::register_types);
    program.functions.push_back(function);
  }
  for (const vm::EntryInfo entry : object.entries)
    program.entries.push_back({to.row(Table::functions, entry.function)});
  for (const auto [offset, position] : object.code_positions)
    program.code_positions.push_back({first_byte + offset, to.row(Table::positions, position)});
  program.register_types.insert(program.register_types.end(), object.register_types.begin(),
                                object.register_types.end());
  program.code.insert(program.code.end(), object.code.begin(), object.code.end());
  program.working_size = std::max(program.working_size, object.working_size);
}

void relocate_code(std::span<uint8_t> code, const Relocation& to) { relocate_instructions(code, OperandRelocator(to)); }

void add_ir(ir::Module& program, ir::Module module, uint32_t group, const Relocation& to) {
  const auto first_function = static_cast<uint32_t>(program.functions.size());
  for (ir::Function& function : module.functions) {
    function.position = to.row(Table::positions, function.position);
    function.group = group;
    for (ir::Block& block : function.blocks) {
      for (ir::Instruction& instruction : block.instructions) relocate(instruction, to, first_function);
      block.end.position = to.row(Table::positions, block.end.position);
    }
    program.functions.push_back(std::move(function));
  }
  for (const auto [function, only_for_reloads] : module.entries)
    program.entries.push_back({first_function + function, only_for_reloads});
  program.arena.adopt(std::move(module.arena));
}

}  // namespace ruse::link
