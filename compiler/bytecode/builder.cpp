#include "compiler/bytecode/builder.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "compiler/bytecode/find_opcode.h"

namespace ruse::bytecode {
namespace {

using vm::Operation;
using vm::Part;
using vm::Role;

// The operation that gives the same result with its two inputs swapped.
std::optional<Operation> mirror_of(Operation operation) {
  static constexpr std::pair<Operation, Operation> mirrors[] = {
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
  for (const auto& [one, other] : mirrors) {
    if (operation == one) return other;
    if (operation == other) return one;
  }
  return std::nullopt;
}

bool calls_out(Operation operation) {
  return vm::flow_of(operation) == vm::Flow::calls || operation == Operation::call_extern ||
         operation == Operation::start_action || operation == Operation::end_action || operation == Operation::service;
}

bool has_index(vm::OperandKind kind, const vm::Operand& operand) {
  return kind.is_memory() && operand[Part::scale] != 0;
}

}  // namespace

struct Builder::Draft {
  Operation operation;
  uint32_t count;
  Code code;
  vm::OperandKind kinds[vm::max_operands];
  const Code* sources[vm::max_operands];  // the moves that operands could be taken from
  uint32_t available;                     // a bit for each source

  struct Choice {
    vm::Opcode opcode;
    uint32_t taken;
    bool mirrored;
  };

  // Of the two inputs that a mirror swaps.
  [[nodiscard]] uint32_t first_input() const { return kinds[0].role == Role::in ? 0 : 1; }

  [[nodiscard]] std::optional<Choice> with(uint32_t taken) const {
    vm::OperandKind wanted[vm::max_operands];
    for (uint32_t i = 0; i < count; ++i) {
      wanted[i] = (taken >> i & 1) != 0 ? vm::info_of(sources[i]->opcode).operands[1] : kinds[i];
    }
    if (const auto opcode = find_opcode(operation, {wanted, count})) return Choice{*opcode, taken, false};
    const std::optional<Operation> mirror = mirror_of(operation);
    if (!mirror) return std::nullopt;
    std::swap(wanted[first_input()], wanted[first_input() + 1]);
    if (const auto opcode = find_opcode(*mirror, {wanted, count})) return Choice{*opcode, taken, true};
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Choice> best() const {
    std::optional<Choice> found;
    for (uint32_t taken = available;; taken = (taken - 1) & available) {
      if (!found || std::popcount(taken) > std::popcount(found->taken)) {
        if (const std::optional<Choice> choice = with(taken)) found = choice;
      }
      if (taken == 0) return found;
    }
  }
};

Builder::Builder(Routine& routine, std::vector<uint32_t> reads)
    : routine_(routine), reads_(std::move(reads)), defined_(reads_.size()) {
  routine_.is_argument.resize(reads_.size());
}

ir::Register Builder::add_register(ir::Type type, bool is_argument) {
  routine_.registers.push_back(type);
  routine_.is_argument.push_back(is_argument);
  reads_.push_back(1);
  defined_.push_back(0);
  return static_cast<ir::Register>(reads_.size() - 1);
}

void Builder::start_block() {
  before_block_ = static_cast<uint32_t>(routine_.codes.size());
  routine_.block_starts.push_back(before_block_);
}

void Builder::add(Operation operation, std::initializer_list<Argument> arguments) {
  const Argument* given = arguments.begin();
  if (operation == Operation::move && given[1].kind.role == Role::in &&
      redirect_result(given[0], given[1].operand[Part::reg])) {
    return;
  }
  Draft draft{operation, static_cast<uint32_t>(arguments.size()), {{}, false, position_, {}}, {}, {}, 0};
  for (uint32_t i = 0; i < draft.count; ++i) {
    draft.kinds[i] = given[i].kind;
    draft.code.operands[i] = given[i].operand;
    if (given[i].kind.indexed) absorb_scale(draft.code.operands[i]);
    draft.sources[i] = source_of(given[i], operation);
    if (draft.sources[i] != nullptr) draft.available |= 1U << i;
  }
  choose(draft);
  routine_.codes.push_back(draft.code);
  note_effects(static_cast<uint32_t>(routine_.codes.size() - 1));
}

Code* Builder::definition_of(ir::Register reg) const {
  return defined_[reg] > before_block_ ? &routine_.codes[defined_[reg] - 1] : nullptr;
}

const Code* Builder::source_of(const Argument& argument, Operation reader) const {
  if (argument.kind.role != Role::in) return nullptr;
  const ir::Register reg = argument.operand[Part::reg];
  const Code* move = definition_of(reg);
  if (move == nullptr || vm::info_of(move->opcode).operation != Operation::move) return nullptr;
  const vm::OperandKind source = vm::info_of(move->opcode).operands[1];
  if (source.role == Role::constant) return move;
  if (source.role == Role::now || source.role == Role::tick) return defined_[reg] > called_ ? move : nullptr;
  if (source.role != Role::read || reads_[reg] != 1 || defined_[reg] < written_) return nullptr;
  if (!has_index(source, move->operands[1])) return move;
  // An index can fault, and an instruction has one position.
  const bool safe = vm::flow_of(reader) == vm::Flow::goes_on || vm::flow_of(reader) == vm::Flow::branches;
  if (defined_[move->operands[1][Part::reg]] > defined_[reg]) return nullptr;
  return safe && reader != Operation::move && defined_[reg] == worked_ ? move : nullptr;
}

void Builder::absorb_scale(vm::Operand& memory) {
  const ir::Register index = memory[Part::reg];
  const Code* product = definition_of(index);
  if (product == nullptr || product->opcode != vm::Opcode::multiply_i32_constant || memory[Part::scale] != 1) return;
  const ir::Register item = product->operands[1][Part::reg];
  const uint32_t scale = product->operands[2][Part::value];
  if (scale == 0 || defined_[item] >= defined_[index]) return;
  memory[Part::reg] = item;
  memory[Part::scale] = scale;
  ++reads_[item];
  forget_read(index);
}

bool Builder::redirect_result(const Argument& to, ir::Register from) {
  Code* producer = definition_of(from);
  if (producer == nullptr || reads_[from] != 1 || to.kind.indexed) return false;
  // Nothing but a call reads or changes an argument's register.
  const bool is_argument = to.kind.role == Role::out && routine_.is_argument[to.operand[Part::reg]];
  if (is_argument ? defined_[from] < called_ : defined_[from] != routine_.codes.size()) return false;

  const vm::OpcodeInfo& info = vm::info_of(producer->opcode);
  const uint32_t result = info.operands[0].role == Role::out ? 0 : 1;
  if (to.kind.role != Role::out) {
    vm::OperandKind kinds[vm::max_operands];
    std::copy_n(info.operands, info.operand_count, kinds);
    kinds[result] = to.kind;
    const std::optional<vm::Opcode> opcode = find_opcode(info.operation, {kinds, info.operand_count});
    if (!opcode) return false;
    producer->opcode = *opcode;
  }
  producer->operands[result] = to.operand;
  if (!is_argument) note_effects(defined_[from] - 1);
  return true;
}

void Builder::choose(Draft& draft) {
  std::optional<Draft::Choice> choice = draft.best();
  if (!choice) {
    for (vm::OperandKind& kind : draft.kinds) {
      if (kind.is_memory()) kind = {kind.role, kind.shape, vm::Space::any};
    }
    choice = draft.best();
  }
  draft.code.opcode = choice.value().opcode;
  for (uint32_t i = 0; i < draft.count; ++i) {
    if ((choice->taken >> i & 1) == 0) continue;
    const Code& source = *draft.sources[i];
    if (has_index(vm::info_of(source.opcode).operands[1], source.operands[1])) draft.code.position = source.position;
    forget_read(std::exchange(draft.code.operands[i], source.operands[1])[Part::reg]);
  }
  vm::Operand* inputs = draft.code.operands + draft.first_input();
  if (choice->mirrored) std::swap(inputs[0], inputs[1]);
}

void Builder::forget_read(ir::Register reg) {
  if (--reads_[reg] == 0) definition_of(reg)->dropped = true;
}

void Builder::note_effects(uint32_t index) {
  const Code& code = routine_.codes[index];
  const vm::OpcodeInfo& info = vm::info_of(code.opcode);
  const uint32_t count = index + 1;
  for (uint32_t i = 0; i < info.operand_count; ++i) {
    if (info.operands[i].role == Role::out) defined_[code.operands[i][Part::reg]] = count;
    if (info.operands[i].role == Role::write) written_ = count;
  }
  if (calls_out(info.operation)) called_ = written_ = count;
  const bool sets_constant = info.operation == Operation::move && info.operands[0].role == Role::out &&
                             info.operands[1].role == Role::constant;
  if (!sets_constant) worked_ = count;
}

}  // namespace ruse::bytecode
