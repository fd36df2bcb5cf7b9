// The spaces, and what code reads and leaves in the context.

#include "compiler/native/generate/translator.h"

namespace ruse::native {

Pointer Translator::pointer_to(const ir::Address& address) {
  Pointer pointer = base_of(address);
  pointer.address = address.space == ir::Space::constant
                        ? out_.item(pointer.address, out_.row(vm::Table::constants, address.offset), 1)
                        : out_.offset(pointer.address, {address.offset});
  if (address.index != ir::no_register) {
    const Value index = get(address.index);
    out_.fault_if(out_.apply(Operation::below, out_.i32(address.limit), index), vm::Fault::corrupt_state);
    pointer.address = out_.item(pointer.address, index, 1);
  }
  return pointer;
}

Pointer Translator::base_of(const ir::Address& address) {
  switch (address.space) {
    case ir::Space::frame: return {bases_.frame, Memory::agent};
    case ir::Space::scratch: return {bases_.scratch, Memory::scratch};
    case ir::Space::key: {
      if (const auto offset = unit_.survey.key_offset(address.base, out_.head.agent_type)) return in_agent(*offset);
      const Value row = out_.offset(out_.read(context::key_offsets), {address.base * sizeof(uint32_t)});
      return {out_.item(out_.agent, out_.read_table(Scalar::i32, row), 1), Memory::agent};
    }
    // Unless the game has bound it, a sense lies in the agent.
    case ir::Space::sense: return {out_.sense_address(address.base), Memory::agent};
    case ir::Space::team: {
      const Value row = out_.at_slot(out_.read(context::team_of), sizeof(uint32_t)).address;
      const Value team = out_.read_table(Scalar::i32, row);
      return {out_.item(out_.read(context::teams), team, unit_.module.tables.program.team_size), Memory::team};
    }
    case ir::Space::event: return {out_.read(context::event), Memory::given};
    case ir::Space::constant: break;
  }
  return {out_.read(context::constants), Memory::given};
}

Value Translator::load(ir::Width width, const Pointer& from) {
  switch (width) {
    case ir::Width::flag: return to_bool(is_not_zero(out_.load(Scalar::i8, from)));
    case ir::Width::u8: return out_.resize(out_.load(Scalar::i8, from), Scalar::i32);
    case ir::Width::u16: return out_.resize(out_.load(Scalar::i16, from), Scalar::i32);
    case ir::Width::i32: return out_.load(Scalar::i32, from);
    case ir::Width::i64: return out_.load(Scalar::i64, from);
    case ir::Width::f32: break;
  }
  return out_.load(Scalar::f32, from);
}

void Translator::store(ir::Width width, const Value& value, const Pointer& to) {
  switch (width) {
    case ir::Width::flag:
    case ir::Width::u8: return out_.store(out_.resize(value, Scalar::i8), to);
    case ir::Width::u16: return out_.store(out_.resize(value, Scalar::i16), to);
    case ir::Width::i32:
    case ir::Width::i64: return out_.store(value, to);
    case ir::Width::f32: return out_.store(canonical_bits(value), to);
  }
}

void Translator::copy(const ir::Instruction& instruction) {
  const uint32_t size = instruction.index;
  const Pointer to = pointer_to(instruction.at);
  if (instruction.op == ir::Op::zero) {
    if (size != 0) out_.zero(to, size);
    return;
  }
  const Pointer from = pointer_to(instruction.from);
  if (size != 0) out_.copy(to, from, size);
}

Value Translator::is_alive(const Value& entity) {
  const Variable result = out_.variable(Scalar::i32, false);
  const Value index = out_.resize(entity, Scalar::i32);
  out_.set(result, out_.i32(0));
  out_.when(out_.apply(Operation::below, index, out_.read(context::entity_count)), Odds::even, [&] {
    const Value row = out_.item(out_.read(context::generations), index, sizeof(uint32_t));
    const Value current = out_.read_table(Scalar::i32, row);
    const Value generation = out_.resize(out_.with(Operation::shift_right, entity, 32), Scalar::i32);
    out_.set(result, to_bool(out_.apply(Operation::equal, current, generation)));
  });
  return out_.get(result);
}

void Translator::burn(uint32_t fuel) {
  const Value left = out_.with(Operation::subtract, out_.read(context::fuel), fuel);
  out_.write(context::fuel, left);
  out_.fault_if(out_.with(Operation::less, left, 0), vm::Fault::out_of_fuel);
}

Value Translator::is_pending(const Value& time) {
  const Value pending = out_.apply(Operation::less, out_.read(context::now), time);
  out_.when(pending, Odds::even, [&] { wake_at(time); });
  return to_bool(pending);
}

void Translator::wake_if_bound(uint32_t key) {
  const Value bound = out_.read_table(Scalar::i32, out_.sense_source(key, offsetof(vm::SenseSource, bound)));
  out_.when(is_not_zero(bound), Odds::even, [&] { wake_at(out_.read(context::now)); });
}

void Translator::watch(const ir::Instruction& instruction) {
  const Value row = out_.offset(out_.read(context::lanes), {.pointers = instruction.index});
  const Pointer bound = out_.at_slot(out_.read_table(Scalar::pointer, row), sizeof(uint32_t));
  const Value wanted = get(instruction.a);
  const Value before = out_.load(wanted.type, bound);
  const bool is_above = unit_.module.tables.lanes[instruction.index].above != 0;
  out_.store(is_above ? out_.maximum(before, wanted) : out_.minimum(before, wanted), bound);
}

}  // namespace ruse::native
