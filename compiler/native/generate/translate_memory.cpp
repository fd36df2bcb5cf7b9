// The spaces, and what code reads and leaves in the context.

#include "compiler/native/generate/translator.h"

namespace ruse::native {

Pointer Translator::pointer_to(const ir::Address& address) {
  Pointer pointer = base_of(address);
  pointer.address = address.space == ir::Space::constant
                        ? out_.item(pointer.address, out_.row(vm::Table::constants, address.offset), 1)
                        : out_.offset(pointer.address, address.offset);
  if (address.index != ir::no_register) {
    const Value index = get(address.index);
    out_.fault_if(out_.value("icmp ugt i32 {}, {}", index, address.limit), vm::Fault::corrupt_state);
    pointer.address = out_.item(pointer.address, index, 1);
  }
  return pointer;
}

Pointer Translator::base_of(const ir::Address& address) {
  switch (address.space) {
    case ir::Space::frame: return {bases_.frame, Memory::agent};
    case ir::Space::scratch: return {bases_.scratch, Memory::scratch};
    case ir::Space::key: {
      if (const auto offset = unit_.survey.key_offset(address.base, out_.agent_type)) {
        return {out_.offset("%agent", *offset), Memory::agent};
      }
      const Value row = out_.offset(out_.read(context::key_offsets), address.base * sizeof(uint32_t));
      return {out_.item("%agent", out_.read_table("i32", row), 1), Memory::agent};
    }
    // Unless the game has bound it, a sense lies in the agent.
    case ir::Space::sense: return {out_.sense_address(address.base), Memory::agent};
    case ir::Space::team: {
      const Value slot = out_.read(context::slot);
      const Value team = out_.read_table("i32", out_.item(out_.read(context::team_of), slot, sizeof(uint32_t)));
      return {out_.item(out_.read(context::teams), team, unit_.module.tables.program.team_size), Memory::team};
    }
    case ir::Space::event: return {out_.read(context::event), Memory::given};
    case ir::Space::constant: break;
  }
  return {out_.read(context::constants), Memory::given};
}

Value Translator::load(ir::Width width, const Pointer& from) {
  switch (width) {
    case ir::Width::flag: return to_bool(out_.value("icmp ne i8 {}, 0", out_.load("i8", from)));
    case ir::Width::u8: return out_.value("zext i8 {} to i32", out_.load("i8", from));
    case ir::Width::u16: return out_.value("zext i16 {} to i32", out_.load("i16", from));
    case ir::Width::i32: return out_.load("i32", from);
    case ir::Width::i64: return out_.load("i64", from);
    case ir::Width::f32: break;
  }
  return out_.load("float", from);
}

void Translator::store(ir::Width width, const Value& value, const Pointer& to) {
  switch (width) {
    case ir::Width::flag:
    case ir::Width::u8: return out_.store("i8", out_.value("trunc i32 {} to i8", value), to);
    case ir::Width::u16: return out_.store("i16", out_.value("trunc i32 {} to i16", value), to);
    case ir::Width::i32: return out_.store("i32", value, to);
    case ir::Width::i64: return out_.store("i64", value, to);
    case ir::Width::f32: return out_.store("i32", out_.value("call i32 @canonical_bits(float {})", value), to);
  }
}

void Translator::copy(const ir::Instruction& instruction) {
  const Pointer to = pointer_to(instruction.at);
  if (instruction.op == ir::Op::zero) {
    out_.line("call void @llvm.memset.p0.i32(ptr {}, i8 0, i32 {}, i1 false){}", to.address, instruction.index,
              unit_.metadata.access(to.memory));
    return;
  }
  const Pointer from = pointer_to(instruction.from);
  // As one wide value, each side keeps its kind of memory.
  constexpr uint32_t widest_value = 16;
  if (instruction.index > widest_value) {
    out_.line("call void @llvm.memmove.p0.p0.i32(ptr {}, ptr {}, i32 {}, i1 false)", to.address, from.address,
              instruction.index);
  } else if (instruction.index > 0) {
    const std::string type = fmt::format("i{}", instruction.index * 8);
    out_.store(type, out_.load(type, from), to);
  }
}

Value Translator::is_alive(const Value& entity) {
  const Value result = out_.variable("i32");
  const Value index = out_.value("trunc i64 {} to i32", entity);
  out_.line("store i32 0, ptr {}", result);
  out_.when(out_.value("icmp ult i32 {}, {}", index, out_.read(context::entity_count)), [&] {
    const Value current = out_.read_table("i32", out_.item(out_.read(context::generations), index, sizeof(uint32_t)));
    const Value generation = out_.value("trunc i64 {} to i32", out_.value("lshr i64 {}, 32", entity));
    out_.line("store i32 {}, ptr {}", to_bool(out_.value("icmp eq i32 {}, {}", current, generation)), result);
  });
  return out_.value("load i32, ptr {}", result);
}

void Translator::burn(uint32_t fuel) {
  const Value left = out_.value("sub i64 {}, {}", out_.read(context::fuel), fuel);
  out_.write(context::fuel, left);
  out_.fault_if(out_.value("icmp slt i64 {}, 0", left), vm::Fault::out_of_fuel);
}

void Translator::wake_at(const Value& time) {
  out_.set_wake(out_.value("call i64 @llvm.smin.i64(i64 {}, i64 {})", out_.wake(), time));
}

Value Translator::is_pending(const Value& time) {
  const Value pending = out_.value("icmp slt i64 {}, {}", out_.read(context::now), time);
  out_.when(pending, [&] { wake_at(time); });
  return to_bool(pending);
}

void Translator::wake_if_bound(uint32_t key) {
  const Value bound = out_.read_table("i32", out_.sense_source(key, offsetof(vm::SenseSource, bound)));
  out_.when(out_.value("icmp ne i32 {}, 0", bound), [&] { wake_at(out_.read(context::now)); });
}

Pointer Translator::resume_point() {
  const Value all = out_.read(context::resume_points);
  return {out_.item(all, out_.read(context::slot), 1), Memory::schedule};
}

void Translator::watch(const ir::Instruction& instruction) {
  const auto& tables = unit_.module.tables;
  const vm::LaneInfo& lane = tables.lanes[instruction.index];
  const bool is_above = lane.above != 0;
  const bool is_float = tables.types[tables.keys[lane.key].type].kind == vm::TypeKind::real;
  const ir::Type type = is_float ? ir::Type::f32 : ir::Type::i32;

  const Value row = out_.offset(out_.read(context::lanes), out_.after_pointers(instruction.index * sizeof(void*)));
  const Value bounds = out_.read_table("ptr", row);
  const Pointer bound{out_.item(bounds, out_.read(context::slot), sizeof(uint32_t)), Memory::schedule};
  const Value before = out_.load(llvm_type(type), bound);
  out_.store(llvm_type(type), extreme(type, is_above, before, get(instruction.a)), bound);
}

}  // namespace ruse::native
