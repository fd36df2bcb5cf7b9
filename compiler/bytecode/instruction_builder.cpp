#include "compiler/bytecode/instruction_builder.h"

#include <algorithm>
#include <cassert>
#include <optional>
#include <utility>

#include "compiler/bytecode/opcode_index.h"

namespace ruse::bytecode {
namespace {

using vm::Operation;
using vm::Part;
using vm::Role;

// The operation that gives the same result with its two inputs swapped.
std::optional<Operation> commuted(Operation operation) {
  static constexpr std::pair<Operation, Operation> pairs[] = {
      {Operation::add, Operation::add},
      {Operation::multiply, Operation::multiply},
      {Operation::time_add, Operation::time_add},
      {Operation::equal, Operation::equal},
      {Operation::jump_if_equal, Operation::jump_if_equal},
      {Operation::jump_unless_equal, Operation::jump_unless_equal},
      {Operation::jump_if_less, Operation::jump_if_greater},
      {Operation::jump_unless_less, Operation::jump_unless_greater},
      {Operation::jump_if_less_equal, Operation::jump_if_greater_equal},
      {Operation::jump_unless_less_equal, Operation::jump_unless_greater_equal},
  };
  for (const auto& [one, other] : pairs) {
    if (operation == one) return other;
    if (operation == other) return one;
  }
  return std::nullopt;
}

bool calls_out(Operation operation) {
  return vm::flow_of(operation) == vm::Flow::calls || operation == Operation::call_extern ||
         operation == Operation::start_action || operation == Operation::end_action || operation == Operation::service;
}

ir::Type type_of(vm::Shape shape) {
  if (shape == vm::Shape::i64) return ir::Type::i64;
  return shape == vm::Shape::f32 ? ir::Type::f32 : ir::Type::i32;
}

uint32_t count_of(uint32_t operands) {
  static_assert(vm::max_operands == 4);
  return (operands & 1) + (operands >> 1 & 1) + (operands >> 2 & 1) + (operands >> 3);
}

}  // namespace

// An instruction whose opcode is yet to be chosen. `foldable` and `folded` have a bit for each operand.
struct InstructionBuilder::Candidate {
  Candidate(Operation what, std::span<const Operand> operands) : operation(what), given(operands) {}

  Operation operation;
  std::span<const Operand> given;
  const Instruction* sources[vm::max_operands];  // the moves that could be folded; null for a constant
  vm::OperandKind in_place[vm::max_operands];    // the operands' kinds, if all of those were folded
  uint32_t foldable = 0;

  vm::Opcode opcode{};
  uint32_t folded = 0;
  bool is_commuted = false;

  // The first of the two inputs that commuting swaps.
  [[nodiscard]] uint32_t first_input() const { return given[0].kind.role == Role::out ? 1 : 0; }

  bool try_folding(uint32_t wanted) {
    vm::OperandKind kinds[vm::max_operands];
    for (uint32_t i = 0; i < given.size(); ++i) {
      const bool stays_in_register = ((foldable & ~wanted) >> i & 1) != 0;
      kinds[i] = stays_in_register ? vm::OperandKind{Role::in, given[i].kind.shape} : in_place[i];
    }
    const auto find = [&](Operation what, bool commutes) {
      Signature signature(what);
      for (uint32_t i = 0; i < given.size(); ++i) signature.add(kinds[i]);
      if (!opcode_index.find(signature, opcode)) return false;
      folded = wanted;
      is_commuted = commutes;
      return true;
    };
    if (find(operation, false)) return true;
    const std::optional<Operation> swapped = commuted(operation);
    if (!swapped) return false;
    std::swap(kinds[first_input()], kinds[first_input() + 1]);
    return find(*swapped, true);
  }

  // Tries each subset of the foldable operands, of which there are at most 16.
  bool try_folding_most() {
    bool found = false;
    for (uint32_t wanted = foldable;; wanted = (wanted - 1) & foldable) {
      if (!found || count_of(wanted) > count_of(folded)) found = try_folding(wanted) || found;
      if (wanted == 0) return found;
    }
  }

  // It cannot fail, since each operation has a general opcode, which takes registers and memory of any space.
  void choose() {
    if (try_folding_most()) return;
    for (uint32_t i = 0; i < given.size(); ++i) {
      if (given[i].kind.is_memory()) in_place[i] = {in_place[i].role, in_place[i].shape, vm::Space::any};
    }
    [[maybe_unused]] const bool found = try_folding_most();
    assert(found);
  }
};

void InstructionBuilder::start(const ir::Function& function, std::span<const uint32_t> reads) {
  compiled_.instructions.clear();
  compiled_.block_starts.clear();
  compiled_.tables.clear();
  compiled_.details.clear();
  compiled_.parameter_count = function.parameter_count;
  compiled_.registers.resize(reads.size());
  usage_.resize(reads.size());
  for (size_t reg = 0; reg < reads.size(); ++reg) {
    compiled_.registers[reg] = {function.registers[reg]};
    usage_[reg] = {reads[reg]};
  }
  last_call_ = last_write_ = last_work_ = 0;
}

ir::Register InstructionBuilder::add_register(ir::Type type, bool is_argument) {
  compiled_.registers.push_back({type, is_argument});
  usage_.push_back({.reads = 1});
  return static_cast<ir::Register>(usage_.size() - 1);
}

void InstructionBuilder::start_block() {
  block_start_ = static_cast<uint32_t>(compiled_.instructions.size());
  compiled_.block_starts.push_back(block_start_);
}

void InstructionBuilder::add(Operation operation, std::initializer_list<Operand> operands) {
  const std::span<const Operand> given = operands;
  if (operation == Operation::move && given[1].kind.role == Role::in && redirect_result(given[0], given[1].reg)) return;

  Candidate candidate(operation, given);
  Signature signature(operation);
  for (uint32_t i = 0; i < given.size(); ++i) {
    const Instruction* source = given[i].kind.role == Role::in ? source_of(given[i].reg, operation) : nullptr;
    candidate.sources[i] = source;
    candidate.in_place[i] = source != nullptr ? vm::info_of(source->opcode).operands[1] : given[i].kind;
    if (source != nullptr || given[i].kind.role == Role::constant) candidate.foldable |= 1U << i;
    signature.add(candidate.in_place[i]);
  }
  candidate.folded = candidate.foldable;
  if (!opcode_index.find(signature, candidate.opcode)) candidate.choose();

  Instruction instruction{candidate.opcode, operation, static_cast<uint8_t>(given.size()), false, position_};
  for (uint32_t i = 0; i < given.size(); ++i) {
    Operand& operand = instruction.operands[i] = given[i];
    if (operand.kind.indexed) fold_index_scale(operand);
    if (const Instruction* source = candidate.sources[i]; source != nullptr && (candidate.folded >> i & 1) != 0) {
      forget_read(std::exchange(operand, source->operands[1]).reg);
      if (operand.kind.indexed) instruction.position = source->position;
    }
  }
  for (uint32_t i = 0, left = candidate.foldable & ~candidate.folded; left != 0; ++i, left >>= 1) {
    if ((left & 1) != 0 && given[i].kind.role == Role::constant) instruction.operands[i] = load_constant(given[i]);
  }
  if (candidate.is_commuted)
    std::swap(instruction.operands[candidate.first_input()], instruction.operands[candidate.first_input() + 1]);
  compiled_.instructions.push_back(instruction);
  note_effects(instruction, static_cast<uint32_t>(compiled_.instructions.size()));
}

Operand InstructionBuilder::load_constant(const Operand& constant) {
  const ir::Register reg = add_register(type_of(constant.kind.shape));
  add(Operation::move, {{{Role::out, constant.kind.shape}, reg}, constant});
  return {{Role::in, constant.kind.shape}, reg};
}

Instruction* InstructionBuilder::definition_of(ir::Register reg) const {
  return usage_[reg].defined > block_start_ ? &compiled_.instructions[usage_[reg].defined - 1] : nullptr;
}

// Gives the move that set the register, if `reader` may use that move's source instead.
const Instruction* InstructionBuilder::source_of(ir::Register reg, Operation reader) const {
  const Instruction* move = definition_of(reg);
  if (move == nullptr || move->operation != Operation::move) return nullptr;
  const auto [reads, defined] = usage_[reg];
  const Operand& source = move->operands[1];
  if (source.kind.role == Role::constant) return move;
  if (source.kind.role == Role::now || source.kind.role == Role::tick) return defined > last_call_ ? move : nullptr;
  if (source.kind.role != Role::read || reads != 1 || defined < last_write_) return nullptr;
  if (!source.kind.indexed) return move;
  // An indexed load can fault. So nothing may have run since, and its reader must not need a source position of its
  // own.
  const bool safe = vm::flow_of(reader) == vm::Flow::goes_on || vm::flow_of(reader) == vm::Flow::branches;
  if (usage_[source.reg].defined > defined) return nullptr;
  return safe && reader != Operation::move && defined == last_work_ ? move : nullptr;
}

// Turns `t = i * 4; ... memory[t]` into `memory[i * 4]`.
void InstructionBuilder::fold_index_scale(Operand& memory) {
  const ir::Register index = memory.reg;
  const Instruction* product = definition_of(index);
  uint32_t& scale = compiled_.details[memory.high][Part::scale];
  if (product == nullptr || product->opcode != vm::Opcode::multiply_i32_constant || scale != 1) return;
  const ir::Register item = product->operands[1].reg;
  if (product->operands[2].value == 0 || usage_[item].defined >= usage_[index].defined) return;
  memory.reg = item;
  scale = product->operands[2].value;
  ++usage_[item].reads;
  forget_read(index);
}

// Turns `from = a + b; to = from` into `to = a + b`, and says whether it could.
bool InstructionBuilder::redirect_result(const Operand& to, ir::Register from) {
  Instruction* producer = definition_of(from);
  const auto [reads, defined] = usage_[from];
  if (producer == nullptr || reads != 1 || to.kind.indexed) return false;
  // Nothing but a call reads or changes an argument's register.
  const bool is_argument = to.kind.role == Role::out && compiled_.registers[to.reg].is_argument;
  if (is_argument ? defined < last_call_ : defined != compiled_.instructions.size()) return false;

  const uint32_t result = producer->operands[0].kind.role == Role::out ? 0 : 1;
  if (to.kind.role != Role::out) {
    vm::OpcodeInfo wanted = vm::info_of(producer->opcode);
    wanted.operands[result] = to.kind;
    if (!opcode_index.find(Signature(wanted), producer->opcode)) return false;
  }
  producer->operands[result] = to;
  if (!is_argument) note_effects(*producer, defined);
  return true;
}

void InstructionBuilder::forget_read(ir::Register reg) {
  assert(usage_[reg].reads != 0 && definition_of(reg) != nullptr);
  if (--usage_[reg].reads == 0) definition_of(reg)->dropped = true;
}

void InstructionBuilder::note_effects(const Instruction& instruction, uint32_t count) {
  for (const Operand& operand : instruction.used_operands()) {
    if (operand.kind.role == Role::out) usage_[operand.reg].defined = count;
    if (operand.kind.role == Role::write) last_write_ = count;
  }
  if (calls_out(instruction.operation)) last_call_ = last_write_ = count;
  const bool sets_constant = instruction.operation == Operation::move &&
                             instruction.operands[0].kind.role == Role::out &&
                             instruction.operands[1].kind.role == Role::constant;
  if (!sets_constant) last_work_ = count;
}

}  // namespace ruse::bytecode
