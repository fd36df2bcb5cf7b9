#include "compiler/bytecode/builder.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "compiler/bytecode/opcode_index.h"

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

ir::Type type_of(vm::Shape shape) {
  if (shape == vm::Shape::i64) return ir::Type::i64;
  return shape == vm::Shape::f32 ? ir::Type::f32 : ir::Type::i32;
}

uint32_t count_of(uint32_t operands) {
  static_assert(vm::max_operands == 4);
  return (operands & 1) + (operands >> 1 & 1) + (operands >> 2 & 1) + (operands >> 3);
}

}  // namespace

// An instruction whose opcode is yet to be chosen. A set of operands has a bit for each.
struct Builder::Draft {
  Draft(Operation what, std::span<const Argument> arguments) : operation(what), given(arguments) {}

  Operation operation;
  std::span<const Argument> given;
  const Code* sources[vm::max_operands];       // the moves that operands could be taken from; null for a constant
  vm::OperandKind in_place[vm::max_operands];  // the kinds, with all that is available taken from where it lies
  uint32_t available = 0;

  vm::Opcode opcode{};
  uint32_t taken = 0;
  bool mirrored = false;

  // Of the two inputs that a mirror swaps.
  [[nodiscard]] uint32_t first_input() const { return given[0].kind.role == Role::out ? 1 : 0; }

  bool try_taking(uint32_t wanted) {
    vm::OperandKind kinds[vm::max_operands];
    for (uint32_t i = 0; i < given.size(); ++i) {
      const bool stays_in_register = ((available & ~wanted) >> i & 1) != 0;
      kinds[i] = stays_in_register ? vm::OperandKind{Role::in, given[i].kind.shape} : in_place[i];
    }
    const auto find = [&](Operation what, bool is_mirror) {
      Signature signature(what);
      for (uint32_t i = 0; i < given.size(); ++i) signature.add(kinds[i]);
      if (!opcode_index.find(signature, opcode)) return false;
      taken = wanted;
      mirrored = is_mirror;
      return true;
    };
    if (find(operation, false)) return true;
    const std::optional<Operation> mirror = mirror_of(operation);
    if (!mirror) return false;
    std::swap(kinds[first_input()], kinds[first_input() + 1]);
    return find(*mirror, true);
  }

  bool try_taking_most() {
    bool found = false;
    for (uint32_t wanted = available;; wanted = (wanted - 1) & available) {
      if (!found || count_of(wanted) > count_of(taken)) found = try_taking(wanted) || found;
      if (wanted == 0) return found;
    }
  }

  // The general opcodes can say anything.
  void choose() {
    if (try_taking_most()) return;
    for (uint32_t i = 0; i < given.size(); ++i) {
      if (given[i].kind.is_memory()) in_place[i] = {in_place[i].role, in_place[i].shape, vm::Space::any};
    }
    [[maybe_unused]] const bool found = try_taking_most();
    assert(found);
  }
};

void Builder::start(const ir::Function& function, std::span<const uint32_t> reads) {
  routine_.codes.clear();
  routine_.block_starts.clear();
  routine_.tables.clear();
  routine_.details.clear();
  routine_.parameter_count = function.parameter_count;
  routine_.registers.resize(reads.size());
  usage_.resize(reads.size());
  for (size_t reg = 0; reg < reads.size(); ++reg) {
    routine_.registers[reg] = {function.registers[reg]};
    usage_[reg] = {reads[reg]};
  }
  called_ = written_ = worked_ = 0;
}

ir::Register Builder::add_register(ir::Type type, bool is_argument) {
  routine_.registers.push_back({type, is_argument});
  usage_.push_back({.reads = 1});
  return static_cast<ir::Register>(usage_.size() - 1);
}

void Builder::start_block() {
  before_block_ = static_cast<uint32_t>(routine_.codes.size());
  routine_.block_starts.push_back(before_block_);
}

void Builder::add(Operation operation, std::initializer_list<Argument> arguments) {
  const std::span<const Argument> given = arguments;
  if (operation == Operation::move && given[1].kind.role == Role::in && redirect_result(given[0], given[1].reg)) return;

  Draft draft(operation, given);
  Signature signature(operation);
  for (uint32_t i = 0; i < given.size(); ++i) {
    const Code* source = given[i].kind.role == Role::in ? source_of(given[i].reg, operation) : nullptr;
    draft.sources[i] = source;
    draft.in_place[i] = source != nullptr ? vm::info_of(source->opcode).operands[1] : given[i].kind;
    if (source != nullptr || given[i].kind.role == Role::constant) draft.available |= 1U << i;
    signature.add(draft.in_place[i]);
  }
  draft.taken = draft.available;
  if (!opcode_index.find(signature, draft.opcode)) draft.choose();

  Code code{draft.opcode, operation, static_cast<uint8_t>(given.size()), false, position_};
  for (uint32_t i = 0; i < given.size(); ++i) {
    Argument& operand = code.operands[i] = given[i];
    if (operand.kind.indexed) absorb_scale(operand);
    if (const Code* source = draft.sources[i]; source != nullptr && (draft.taken >> i & 1) != 0) {
      forget_read(std::exchange(operand, source->operands[1]).reg);
      if (operand.kind.indexed) code.position = source->position;
    }
  }
  for (uint32_t i = 0, left = draft.available & ~draft.taken; left != 0; ++i, left >>= 1) {
    if ((left & 1) != 0 && given[i].kind.role == Role::constant) code.operands[i] = load_constant(given[i]);
  }
  if (draft.mirrored) std::swap(code.operands[draft.first_input()], code.operands[draft.first_input() + 1]);
  routine_.codes.push_back(code);
  note_effects(code, static_cast<uint32_t>(routine_.codes.size()));
}

Argument Builder::load_constant(const Argument& constant) {
  const ir::Register reg = add_register(type_of(constant.kind.shape));
  add(Operation::move, {{{Role::out, constant.kind.shape}, reg}, constant});
  return {{Role::in, constant.kind.shape}, reg};
}

Code* Builder::definition_of(ir::Register reg) const {
  return usage_[reg].defined > before_block_ ? &routine_.codes[usage_[reg].defined - 1] : nullptr;
}

const Code* Builder::source_of(ir::Register reg, Operation reader) const {
  const Code* move = definition_of(reg);
  if (move == nullptr || move->operation != Operation::move) return nullptr;
  const auto [reads, defined] = usage_[reg];
  const Argument& source = move->operands[1];
  if (source.kind.role == Role::constant) return move;
  if (source.kind.role == Role::now || source.kind.role == Role::tick) return defined > called_ ? move : nullptr;
  if (source.kind.role != Role::read || reads != 1 || defined < written_) return nullptr;
  if (!source.kind.indexed) return move;
  // An index can fault, and an instruction has one position.
  const bool safe = vm::flow_of(reader) == vm::Flow::goes_on || vm::flow_of(reader) == vm::Flow::branches;
  if (usage_[source.reg].defined > defined) return nullptr;
  return safe && reader != Operation::move && defined == worked_ ? move : nullptr;
}

void Builder::absorb_scale(Argument& memory) {
  const ir::Register index = memory.reg;
  const Code* product = definition_of(index);
  uint32_t& scale = routine_.details[memory.high][Part::scale];
  if (product == nullptr || product->opcode != vm::Opcode::multiply_i32_constant || scale != 1) return;
  const ir::Register item = product->operands[1].reg;
  if (product->operands[2].value == 0 || usage_[item].defined >= usage_[index].defined) return;
  memory.reg = item;
  scale = product->operands[2].value;
  ++usage_[item].reads;
  forget_read(index);
}

bool Builder::redirect_result(const Argument& to, ir::Register from) {
  Code* producer = definition_of(from);
  const auto [reads, defined] = usage_[from];
  if (producer == nullptr || reads != 1 || to.kind.indexed) return false;
  // Nothing but a call reads or changes an argument's register.
  const bool is_argument = to.kind.role == Role::out && routine_.registers[to.reg].is_argument;
  if (is_argument ? defined < called_ : defined != routine_.codes.size()) return false;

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

void Builder::forget_read(ir::Register reg) {
  if (--usage_[reg].reads == 0) definition_of(reg)->dropped = true;
}

void Builder::note_effects(const Code& code, uint32_t count) {
  for (const Argument& operand : code.arguments()) {
    if (operand.kind.role == Role::out) usage_[operand.reg].defined = count;
    if (operand.kind.role == Role::write) written_ = count;
  }
  if (calls_out(code.operation)) called_ = written_ = count;
  const bool sets_constant = code.operation == Operation::move && code.operands[0].kind.role == Role::out &&
                             code.operands[1].kind.role == Role::constant;
  if (!sets_constant) worked_ = count;
}

}  // namespace ruse::bytecode
