#include "compiler/ir/resume/evaluator.h"

#include <cstring>

#include "compiler/ir/access.h"

namespace ruse::ir {
namespace {

constexpr uint32_t deepest_inline_call = 24, most_inline_steps = 600;

uint64_t reach_of(const Address& address) { return address.index != no_register ? address.limit : 0; }

// The value as a cell of that width holds it.
Known as_stored(Width width, const Known& value) {
  if (size_of(width) >= sizeof(int32_t)) return value;
  const auto fits = [&](int32_t each) { return each >> (8 * size_of(width)) == 0; };
  return value.count != 0 && std::ranges::all_of(value.values(), fits) ? value : Known{};
}

}  // namespace

Operand Evaluator::substituted(const Operand& operand) const {
  const Known known = knowledge.of(operand);
  return known.is_constant() ? i32(known.items[0]) : operand;
}

std::optional<BlockId> Evaluator::decide(const Terminator& end) const {
  using Kind = Terminator::Kind;
  if (end.kind == Kind::jump) return end.targets[0];
  if (end.kind != Kind::branch && end.kind != Kind::table) return std::nullopt;
  const Known known = knowledge.of(end.value);
  std::optional<BlockId> target;
  for (const int32_t value : known.values()) {
    const auto row = static_cast<uint32_t>(end.kind == Kind::table ? value : value != 0 ? 0 : 1);
    if (row >= end.targets.size() || (target && *target != end.targets[row])) return std::nullopt;
    target = end.targets[row];
  }
  return target;
}

void Evaluator::fix_index(Address& address, uint32_t position) {
  if (address.index == no_register) return;
  const Operand index = substituted({Type::i32, address.index});
  if (index.is_register()) return;
  if (static_cast<uint64_t>(index.bits) > address.limit)
    return written.push_back({.op = Op::move, .result = address.index, .position = position, .a = index});
  address = {address.space, address.base, address.offset + static_cast<uint32_t>(index.bits)};
}

Known Evaluator::loaded(const Instruction& load) const {
  const Address& at = load.at;
  if (at.space == Space::frame && at.index == no_register) {
    const Known cell = knowledge.cells.of(at.offset, size_of(load.width));
    if (load.width != Width::flag) return load.width == Width::f32 ? Known{} : cell;
    return result_of({.op = Op::not_equal, .b = i32(0)}, cell, Known::constant(0));
  }
  if (at.space != Space::constant || load.width != Width::i32) return {};
  // The options of a `choose` that share their code take their state from such a table.
  const Known index = at.index != no_register ? knowledge.of({Type::i32, at.index}) : Known::constant(0);
  Known items;
  for (const int32_t offset : index.values()) {
    if (static_cast<uint32_t>(offset) > reach_of(at)) return {};
    int32_t item = 0;
    std::memcpy(&item, &module_.tables.constants[at.offset + offset], sizeof item);
    items.add(item);
  }
  return items;
}

void Evaluator::store(const Instruction& instruction) {
  const Address& at = instruction.at;
  const uint32_t size = size_of(instruction.width);
  const Known value = as_stored(instruction.width, knowledge.of(instruction.a));
  const bool is_exact = value.is_constant() || value.kind == Known::Kind::tick;
  if (is_exact && knowledge.cells.of(at.offset, size) == value) return;
  written.push_back(instruction);
  knowledge.cells.set(at.offset, size, value);
}

void Evaluator::note_effects(const Instruction& instruction) {
  const Accesses accesses = accesses_of(instruction, module_.tables);
  const auto forget = [&](const Address& address, const Access& access) {
    if (access.writes && address.space == Space::frame)
      knowledge.cells.forget(address.offset, reach_of(address) + access.size);
  };
  forget(instruction.at, accesses.at);
  forget(instruction.from, accesses.from);

  using Record = vm::ActionRecord;
  const uint32_t record = instruction.from.offset;
  const uint32_t state = record + offsetof(Record, state);
  if (instruction.op == Op::end_action) knowledge.cells.set(state, 1, Known::constant(Record::ended));
  if (instruction.op == Op::start_action) {
    knowledge.cells.set(state, 1, Known::either(Record::will_succeed, Record::will_fail));
    knowledge.cells.set(record + offsetof(Record, ends_at), sizeof(int64_t), {Known::Kind::future});
  }
  if (info_of(instruction.op).effect == Effect::calls_out) knowledge.cells = tree_.keep_live(knowledge.cells);
}

void Evaluator::evaluate(Instruction instruction) {
  if (is_call(instruction.op)) {
    instruction.arguments = {arena_, instruction.arguments};
    for (Operand& argument : instruction.arguments) argument = substituted(argument);
    return call(instruction);
  }
  for (Operand* operand : {&instruction.a, &instruction.b, &instruction.c}) *operand = substituted(*operand);
  if (instruction.op == Op::select && instruction.a.is_constant()) {
    const Operand chosen = instruction.a.bits != 0 ? instruction.b : instruction.c;
    instruction = {.op = Op::move, .result = instruction.result, .position = instruction.position, .a = chosen};
  }
  fix_index(instruction.at, instruction.position);
  fix_index(instruction.from, instruction.position);
  if (instruction.op == Op::store && instruction.at.space == Space::frame && instruction.at.index == no_register)
    return store(instruction);

  const Known result = instruction.op == Op::load
                           ? loaded(instruction)
                           : result_of(instruction, knowledge.of(instruction.a), knowledge.of(instruction.b));
  if (!result.is_constant()) written.push_back(instruction);
  if (instruction.result != no_register) knowledge.set(instruction.result, result);
  note_effects(instruction);
}

// A call that the knowledge decides at every branch is written in place. That is so of most aborts.
void Evaluator::call(const Instruction& instruction) {
  if (depth_ == 0) steps_left_ = most_inline_steps;
  const bool has_frame = module_.functions[instruction.index].frame_size != 0;
  if (instruction.op == Op::call && has_frame && depth_ < deepest_inline_call) {
    const Knowledge before = knowledge;
    const size_t instructions = written.size(), registers = function_.registers.size();
    const uint32_t scratch_size = function_.scratch_size;
    ++depth_;
    const bool is_inlined = run_inline(instruction);
    --depth_;
    std::erase_if(knowledge.registers, [&](const RegisterFact& fact) { return fact.reg >= registers; });
    if (is_inlined) return;
    knowledge = before;
    written.resize(instructions);
    function_.registers.resize(registers);
    function_.scratch_size = scratch_size;
  }
  written.push_back(instruction);
  if (instruction.result != no_register) knowledge.set(instruction.result, {});
  for (const Span& span : writes_of(instruction.index))
    knowledge.cells.forget(instruction.at.offset + span.offset, span.size);
  knowledge.cells = tree_.keep_live(knowledge.cells);
}

bool Evaluator::run_inline(const Instruction& call) {
  const Function& callee = module_.functions[call.index];
  const auto first = static_cast<Register>(function_.registers.size());
  function_.registers.insert(function_.registers.end(), callee.registers.begin(), callee.registers.end());
  function_.scratch_size = std::max(function_.scratch_size, call.from.offset + callee.scratch_size);
  for (Register reg = 0; reg < call.arguments.size(); ++reg)
    evaluate({.op = Op::move, .result = first + reg, .position = call.position, .a = call.arguments[reg]});

  for (BlockId id = 0;;) {
    const Block& block = callee.blocks[id];
    if (steps_left_ <= block.instructions.size()) return false;
    steps_left_ -= block.instructions.size() + 1;
    for (Instruction instruction : block.instructions) {
      // The list of arguments is the callee's own, so the copy needs another.
      instruction.arguments = {arena_, instruction.arguments};
      for_each_read(instruction, [&](Register& reg) { reg += first; });
      if (instruction.result != no_register) instruction.result += first;
      const OpInfo& info = info_of(instruction.op);
      for (Address* at : {info.uses_at ? &instruction.at : nullptr, info.uses_from ? &instruction.from : nullptr}) {
        if (at != nullptr && at->space == Space::frame) at->offset += call.at.offset;
        if (at != nullptr && at->space == Space::scratch) at->offset += call.from.offset;
      }
      evaluate(instruction);
    }
    Terminator end = block.end;
    if (end.value.is_register()) end.value.reg += first;
    if (end.kind == Terminator::Kind::leave) {
      if (call.result != no_register)
        evaluate({.op = Op::move, .result = call.result, .position = call.position, .a = end.value});
      return true;
    }
    const std::optional<BlockId> target = decide(end);
    if (!target) return false;
    id = *target;
  }
}

// The bytes of its frame that a function, or one that it calls, may write.
const std::vector<Evaluator::Span>& Evaluator::writes_of(uint32_t function) {
  const Function& code = module_.functions[function];
  // Until it is worked out, a call back to the function counts as writing all of the frame.
  const auto [known, is_new] = writes_.try_emplace(function, std::vector<Span>{{0, code.frame_size}});
  if (!is_new || code.frame_size == 0) return known->second;
  constexpr size_t most_spans = 256;
  std::vector<Span> spans;
  for (const Block& block : code.blocks) {
    for (const Instruction& each : block.instructions) {
      if (is_call(each.op)) {
        for (const Span& span : writes_of(each.index)) spans.push_back({each.at.offset + span.offset, span.size});
      }
      const Accesses accesses = accesses_of(each, module_.tables);
      for (const auto& [at, access] : {std::pair(each.at, accesses.at), std::pair(each.from, accesses.from)}) {
        if (access.writes && at.space == Space::frame) spans.push_back({at.offset, reach_of(at) + access.size});
      }
      if (spans.size() > most_spans) return known->second;
    }
  }
  return known->second = std::move(spans);
}

}  // namespace ruse::ir
