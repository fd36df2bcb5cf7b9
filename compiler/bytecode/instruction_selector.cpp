#include "compiler/bytecode/instruction_selector.h"

#include <utility>

#include "compiler/ir/ops.h"

namespace ruse::bytecode {
namespace {

using ir::Op;
using vm::Operation;
using vm::Part;
using vm::Role;
using vm::Shape;

Shape shape_of(ir::Type type) {
  if (type == ir::Type::i64) return Shape::i64;
  return type == ir::Type::f32 ? Shape::f32 : Shape::i32;
}

Shape shape_of(ir::Width width) {
  constexpr Shape shapes[] = {Shape::flag, Shape::u8, Shape::u16, Shape::i32, Shape::i64, Shape::f32};
  return shapes[static_cast<int>(width)];
}

Operand number(Role role, uint32_t value, uint32_t high = 0) { return {{role}, ir::no_register, value, high}; }

Operand in(const ir::Operand& value) {
  return {{value.is_register() ? Role::in : Role::constant, shape_of(value.type)},
          value.reg,
          static_cast<uint32_t>(value.bits),
          static_cast<uint32_t>(value.bits >> 32)};
}

// The operation of the same name, for the IR's operations on values alone.
Operation operation_of(Op op) {
  switch (op) {
#define RUSE_SAME(name) \
  case Op::name: return Operation::name;
    // clang-format off
    RUSE_SAME(add) RUSE_SAME(subtract) RUSE_SAME(multiply) RUSE_SAME(divide) RUSE_SAME(modulo) RUSE_SAME(negate)
    RUSE_SAME(abs) RUSE_SAME(min) RUSE_SAME(max) RUSE_SAME(bit_and) RUSE_SAME(bit_or) RUSE_SAME(equal)
    RUSE_SAME(not_equal) RUSE_SAME(less) RUSE_SAME(less_equal) RUSE_SAME(below) RUSE_SAME(select)
    RUSE_SAME(int_to_float) RUSE_SAME(float_to_int) RUSE_SAME(widen) RUSE_SAME(time_add) RUSE_SAME(time_subtract)
    RUSE_SAME(time_times_int) RUSE_SAME(time_times_float) RUSE_SAME(time_over_float) RUSE_SAME(seconds)
    RUSE_SAME(floor) RUSE_SAME(sqrt) RUSE_SAME(self)
    RUSE_SAME(alive) RUSE_SAME(random) RUSE_SAME(random_int) RUSE_SAME(weight) RUSE_SAME(roll) RUSE_SAME(is_pending)
    RUSE_SAME(resume_point)
    default: return Operation::move;
    // clang-format on
#undef RUSE_SAME
  }
}

bool can_be_branch(Op op) { return (op >= Op::equal && op <= Op::below) || op == Op::is_pending || op == Op::is_bound; }

}  // namespace

void InstructionSelector::select(const ir::Function& function, const vm::AgentInfo* owner) {
  owner_ = owner;
  argument_registers_.clear();
  count_reachable_reads(function);
  builder_.start(function, reads_);
  compiled_.frame_start = vm::agent_header_size;
  compiled_.frame_alignment = owner != nullptr ? 8 : 1;
  for (ir::BlockId id = 0, next = 0; id < function.blocks.size(); id = next) {
    builder_.start_block();
    for (++next; next < function.blocks.size() && is_reached_[next] == 0; ++next) builder_.start_block();
    add_block(function.blocks[id], next);
  }
  builder_.start_block();
}

void InstructionSelector::count_reachable_reads(const ir::Function& function) {
  reads_.assign(function.registers.size(), 0);
  is_reached_.assign(function.blocks.size(), 0);
  is_reached_[0] = 1;
  for (worklist_ = {0}; !worklist_.empty();) {
    const ir::Block& block = function.blocks[worklist_.back()];
    worklist_.pop_back();
    for (const ir::BlockId target : block.end.targets) {
      if (std::exchange(is_reached_[target], 1) == 0) worklist_.push_back(target);
    }
  }
  for (ir::BlockId id = 0; id < function.blocks.size(); ++id) {
    if (is_reached_[id] != 0) ir::for_each_read(function.blocks[id], [&](ir::Register reg) { ++reads_[reg]; });
  }
}

void InstructionSelector::add_block(const ir::Block& block, ir::BlockId next) {
  const ir::Instruction* test = test_of(block);
  for (const ir::Instruction& instruction : block.instructions) {
    builder_.set_position(instruction.position);
    if (&instruction != test) add(instruction);
  }
  builder_.set_position(test != nullptr ? test->position : block.end.position);
  add_end(block.end, test, next);
}

void InstructionSelector::add(const ir::Instruction& instruction) {
  const auto accesses = [&] { return ir::accesses_of(instruction, module_.tables); };
  const auto at = [&](Role role, Shape shape) { return memory(role, shape, instruction.at, accesses().at); };
  const uint32_t index = instruction.index;
  switch (instruction.op) {
    case Op::load:
      return builder_.add(Operation::move, {out(instruction.result), at(Role::read, shape_of(instruction.width))});
    case Op::store: {
      const Shape shape = instruction.width == ir::Width::flag ? Shape::u8 : shape_of(instruction.width);
      return builder_.add(Operation::move, {at(Role::write, shape), in(instruction.a)});
    }
    case Op::copy:
      return builder_.add(Operation::copy, {number(Role::size, index), at(Role::write, Shape::bytes),
                                            memory(Role::read, Shape::bytes, instruction.from, accesses().from)});
    case Op::zero: return builder_.add(Operation::zero, {number(Role::size, index), at(Role::write, Shape::bytes)});
    case Op::now: return builder_.add(Operation::move, {out(instruction.result), {{Role::now, Shape::i64}}});
    case Op::tick: return builder_.add(Operation::move, {out(instruction.result), {{Role::tick, Shape::i32}}});
    case Op::burn:
      if (index != 0) builder_.add(Operation::burn, {number(Role::fuel, index)});
      return;
    case Op::wake_at: return builder_.add(Operation::wake_at, {in(instruction.a)});
    case Op::wake_if_bound: return builder_.add(Operation::wake_if_bound, {number(Role::sense, index)});
    case Op::watch: return add_watch(instruction);
    case Op::set_resume_point: return builder_.add(Operation::set_resume_point, {in(instruction.a)});
    case Op::is_bound:
      return builder_.add(Operation::is_bound, {out(instruction.result), number(Role::any_extern, index)});
    case Op::call:
    case Op::call_cleanup: return add_call(instruction);
    case Op::call_extern:
    case Op::start_action:
    case Op::end_action:
    case Op::service: return add_call_out(instruction);
    default: return add_calculation(instruction);
  }
}

void InstructionSelector::add_calculation(const ir::Instruction& instruction) {
  const Operation operation = operation_of(instruction.op);
  const Operand result = out(instruction.result);
  if (ir::is_maths(instruction.op)) {
    Operand function = number(Role::maths_function, ir::maths_number(instruction.op));
    function.kind.shape = result.kind.shape;
    const ir::Operand& second = instruction.b.type == ir::Type::none ? instruction.a : instruction.b;
    builder_.add(Operation::maths, {result, function, in(instruction.a), in(second)});
  } else if (instruction.a.type == ir::Type::none) {
    builder_.add(operation, {result});
  } else if (instruction.b.type == ir::Type::none) {
    builder_.add(operation, {result, in(instruction.a)});
  } else if (instruction.c.type == ir::Type::none) {
    builder_.add(operation, {result, in(instruction.a), in(instruction.b)});
  } else {
    builder_.add(operation, {result, in(instruction.a), in(instruction.b), in(instruction.c)});
  }
}

void InstructionSelector::add_watch(const ir::Instruction& instruction) {
  const bool above = module_.tables.lanes[instruction.index].above != 0;
  builder_.add(above ? Operation::watch_above : Operation::watch_below,
               {number(Role::lane, instruction.index), in(instruction.a)});
}

void InstructionSelector::add_call(const ir::Instruction& instruction) {
  const ir::Function& function = module_.functions[instruction.index];
  ir::Register reg = argument_registers(function);
  const Operand callee{{Role::callee}, reg, 0, static_cast<uint32_t>(compiled_.details.size())};
  vm::Operand& details = compiled_.details.emplace_back();
  details[Part::value] = numbers_[instruction.index];
  details[Part::offset] = instruction.at.offset;
  details[Part::window] = instruction.from.offset;
  for (const ir::Operand& value : instruction.arguments) builder_.add(Operation::move, {out(reg++), in(value)});
  if (instruction.op == Op::call_cleanup) return builder_.add(Operation::call_cleanup, {callee});
  if (function.result == ir::Type::none) return builder_.add(Operation::call, {callee});
  const bool ignored = instruction.result == ir::no_register;
  builder_.add(Operation::call, {callee, out(ignored ? builder_.add_register(function.result) : instruction.result)});
}

void InstructionSelector::add_call_out(const ir::Instruction& instruction) {
  const ir::Accesses accesses = ir::accesses_of(instruction, module_.tables);
  const auto at = [&](Shape shape) { return memory(Role::read, shape, instruction.at, accesses.at); };
  const auto from = [&](Shape shape) { return memory(Role::write, shape, instruction.from, accesses.from); };
  const Operand action = number(Role::extern_action, instruction.index);
  if (instruction.op == Op::call_extern) {
    return builder_.add(Operation::call_extern,
                        {number(Role::extern_function, instruction.index), at(Shape::arguments), from(Shape::result)});
  }
  if (instruction.op == Op::start_action) {
    Operand arguments = at(Shape::arguments);
    // With no arguments, any space will do, and the frame has the fastest opcode.
    if (accesses.at.size == 0) arguments.kind.space = vm::Space::frame;
    return builder_.add(Operation::start_action, {action, arguments, from(Shape::record)});
  }
  if (instruction.op == Op::end_action) {
    return builder_.add(Operation::end_action, {action, from(Shape::record), in(instruction.a)});
  }
  ir::Operand argument = instruction.a.is_register() ? instruction.a : ir::i64(instruction.a.bits);
  if (argument.type == ir::Type::i32) {
    argument = {ir::Type::i64, builder_.add_register(ir::Type::i64)};
    builder_.add(Operation::widen, {out(argument.reg), in(instruction.a)});
  }
  const Operand service = number(Role::service, instruction.index, static_cast<uint32_t>(instruction.service));
  builder_.add(Operation::service, {service, at(Shape::values), in(argument)});
}

// Gives the comparison that can be fused with the block's branch: nothing else reads its result, and it is safe to
// delay.
const ir::Instruction* InstructionSelector::test_of(const ir::Block& block) const {
  const ir::Operand& value = block.end.value;
  if (block.end.kind != ir::Terminator::Kind::branch || !value.is_register() || reads_[value.reg] != 1) return nullptr;
  auto test = block.instructions.rbegin();
  while (test != block.instructions.rend() && test->result != value.reg) ++test;
  if (test == block.instructions.rend() || !can_be_branch(test->op)) return nullptr;
  for (auto later = block.instructions.rbegin(); later != test; ++later) {
    const bool changes_operand =
        later->result != ir::no_register && (later->result == test->a.reg || later->result == test->b.reg);
    const ir::Effect effect = ir::info_of(later->op).effect;
    if (changes_operand || (effect != ir::Effect::pure && effect != ir::Effect::memory)) return nullptr;
  }
  return &*test;
}

void InstructionSelector::add_end(const ir::Terminator& end, const ir::Instruction* test, ir::BlockId next) {
  const auto go_to = [&](ir::BlockId block) {
    if (block != next) builder_.add(Operation::jump, {number(Role::target, block)});
  };
  switch (end.kind) {
    case ir::Terminator::Kind::jump: return go_to(end.targets[0]);
    case ir::Terminator::Kind::branch: {
      const bool when = end.targets[0] != next;
      const Operand target = number(Role::target, end.targets[when ? 0 : 1]);
      if (test != nullptr) {
        add_branch(*test, when, target);
      } else {
        builder_.add(when ? Operation::jump_unless_equal : Operation::jump_if_equal,
                     {in(end.value), in(ir::i32(0)), target});
      }
      return go_to(end.targets[when ? 1 : 0]);
    }
    case ir::Terminator::Kind::table: {
      const Operand targets = number(Role::targets, static_cast<uint32_t>(end.targets.size()),
                                     static_cast<uint32_t>(compiled_.tables.size()));
      compiled_.tables.insert(compiled_.tables.end(), end.targets.begin(), end.targets.end());
      return builder_.add(Operation::jump_table, {in(end.value), targets});
    }
    case ir::Terminator::Kind::leave:
      if (end.value.type == ir::Type::none) return builder_.add(Operation::leave, {});
      return builder_.add(Operation::leave, {in(end.value)});
    case ir::Terminator::Kind::fault:
      return builder_.add(Operation::fault, {number(Role::fault, static_cast<uint32_t>(end.fault))});
  }
}

void InstructionSelector::add_branch(const ir::Instruction& test, bool when, const Operand& target) {
  const auto compare = [&](Operation if_so, Operation otherwise) {
    builder_.add(when ? if_so : otherwise, {in(test.a), in(test.b), target});
  };
  switch (test.op) {
    case Op::equal: return compare(Operation::jump_if_equal, Operation::jump_unless_equal);
    case Op::not_equal: return compare(Operation::jump_unless_equal, Operation::jump_if_equal);
    case Op::less: return compare(Operation::jump_if_less, Operation::jump_unless_less);
    case Op::below: return compare(Operation::jump_if_below, Operation::jump_unless_below);
    case Op::less_equal:
      if (test.a.type != ir::Type::f32) return compare(Operation::jump_unless_greater, Operation::jump_if_greater);
      return compare(Operation::jump_if_less_equal, Operation::jump_unless_less_equal);
    case Op::is_pending:
      return builder_.add(when ? Operation::jump_if_pending : Operation::jump_unless_pending, {in(test.a), target});
    default:
      return builder_.add(when ? Operation::jump_if_bound : Operation::jump_unless_bound,
                          {number(Role::any_extern, test.index), target});
  }
}

Operand InstructionSelector::out(ir::Register reg) const {
  return {{Role::out, shape_of(compiled_.registers[reg].type)}, reg};
}

Operand InstructionSelector::memory(Role role, Shape shape, const ir::Address& given, const ir::Access& access) {
  if (given.space == ir::Space::frame && access.size != 0) {
    if (access.writes) compiled_.frame_start = std::min(compiled_.frame_start, given.offset);
    compiled_.frame_alignment = std::max(compiled_.frame_alignment, access.alignment);
  }
  // A trace point without values may still say which frame it is in.
  if (access.size == 0 && (shape != Shape::values || given.space != ir::Space::frame)) {
    return {{role, shape, vm::Space::scratch}};
  }
  const ir::Address address = given.space == ir::Space::key && owner_ != nullptr ? in_owner_frame(given) : given;
  static_assert(static_cast<int>(ir::Space::constant) == static_cast<int>(vm::Space::constant));
  const auto space = static_cast<vm::Space>(address.space);
  if (address.index == ir::no_register) return {{role, shape, space}, ir::no_register, address.offset, address.base};

  Operand item{{role, shape, space, true}, address.index, 0, static_cast<uint32_t>(compiled_.details.size())};
  vm::Operand& details = compiled_.details.emplace_back();
  details[Part::key] = address.base;
  details[Part::offset] = address.offset;
  details[Part::limit] = address.limit;
  details[Part::scale] = access.alignment;
  if (access.alignment > 1) {
    // The verifier sees from the scale that the value is aligned.
    item.reg = builder_.add_register(ir::Type::i32);
    builder_.add(Operation::divide, {out(item.reg), in({ir::Type::i32, address.index}), in(ir::i32(access.alignment))});
  }
  return item;
}

// An agent type lists its keys in order.
ir::Address InstructionSelector::in_owner_frame(const ir::Address& key) const {
  const auto keys = std::span(module_.tables.carried_keys).subspan(owner_->keys.first, owner_->keys.count);
  const auto carried = std::ranges::lower_bound(keys, key.base, {}, &vm::CarriedKey::key);
  if (carried == keys.end() || carried->key != key.base) return key;
  return {ir::Space::frame, 0, carried->offset + key.offset, key.index, key.limit};
}

// Calls with the same types of parameter share their registers.
ir::Register InstructionSelector::argument_registers(const ir::Function& callee) {
  if (callee.parameter_count == 0) return ir::no_register;
  const auto [row, is_new] = argument_registers_.try_emplace({callee.registers.data(), callee.parameter_count},
                                                             static_cast<ir::Register>(compiled_.registers.size()));
  if (is_new) {
    for (const ir::Type type : row->first) builder_.add_register(type, true);
  }
  return row->second;
}

}  // namespace ruse::bytecode
