#include "vm/format/verifier/operand_verifier.h"

#include <cstring>

#include "vm/core/maths.h"
#include "vm/core/names.h"

namespace ruse::vm {
namespace {

RegisterType register_type_of(Shape shape) {
  switch (shape) {
    case Shape::i32: return RegisterType::i32;
    case Shape::i64: return RegisterType::i64;
    case Shape::f32: return RegisterType::f32;
    default: return RegisterType::none;
  }
}

Service service_of(const Operand& operand) { return static_cast<Service>(operand[Part::high]); }

}  // namespace

bool OperandVerifier::check(const Instruction& instruction) {
  const OpcodeInfo& info = info_of(instruction.opcode);
  subject_ = instruction.operands;
  for (uint32_t i = 0; i < info.operand_count; ++i) {
    if (!check(info.operands[i], instruction.operands[i])) return false;
  }
  const auto result_is = [](const FunctionInfo& function, OperandKind kind) {
    return function.result == static_cast<uint32_t>(register_type_of(kind.shape));
  };
  if (info.operation == Operation::leave) {
    RUSE_REQUIRE(v, result_is(function_, info.operands[0]), "it returns the wrong type");
  } else if (flow_of(info.operation) == Flow::calls) {
    RUSE_REQUIRE(v, result_is(v.image.functions[(*subject_)[Part::value]], info.operands[1]),
                 "the callee returns another type");
  }
  return true;
}

bool OperandVerifier::check(OperandKind kind, const Operand& operand) {
  const uint32_t value = operand[Part::value];
  switch (kind.role) {
    case Role::in:
    case Role::out: return check_register(operand[Part::reg], kind.shape);
    case Role::read:
    case Role::write: return check_memory(kind, operand);
    case Role::callee: return check_callee(operand);
    case Role::service: return check_service(operand);
    case Role::sense: return check_key(value, Space::sense);
    case Role::any_extern:
    case Role::extern_function:
    case Role::extern_action: return check_extern(kind.role, value);
    case Role::fuel: return value != 0 || v.refuse("it burns nothing");
    case Role::fault: return (value != 0 && name_of(static_cast<Fault>(value)) != nullptr) || v.refuse("no such fault");
    case Role::maths_function:
      RUSE_REQUIRE(v, value < maths_function_count, "no such maths function");
      return maths_infos[value].on_floats == (kind.shape == Shape::f32) || v.refuse("the function takes another type");
    case Role::lane:
      RUSE_REQUIRE(v, value < v.tables.lanes.size(), "no such lane");
      need(Need::lane, value);
      return true;
    case Role::none:
    case Role::constant:
    case Role::now:
    case Role::tick:
    case Role::target:
    case Role::targets:
    case Role::work:
    case Role::size: return true;
  }
  return false;
}

bool OperandVerifier::check_register(uint32_t reg, Shape shape) {
  RUSE_REQUIRE(v, reg < registers_.size(), "no such register");
  RUSE_REQUIRE(v, registers_[reg] == register_type_of(shape), "a register has the wrong type");
  return true;
}

bool OperandVerifier::check_extern(Role role, uint32_t index) {
  RUSE_REQUIRE(v, index < v.tables.externs.size(), "no such extern");
  const bool is_action = v.tables.externs[index].kind == ExternKind::action;
  RUSE_REQUIRE(v, role == Role::any_extern || is_action == (role == Role::extern_action),
               "the extern is of another kind");
  return true;
}

bool OperandVerifier::check_service(const Operand& operand) {
  RUSE_REQUIRE(v, operand[Part::value] < service_index_count(v.tables, service_of(operand)), "no such service");
  if (service_of(operand) == Service::test_step) need(Need::test_runner, 0);
  return true;
}

// A callee's frame is a part of its caller's. So if each function stays inside its own frame, all stay inside the
// agent.
bool OperandVerifier::check_callee(const Operand& operand) {
  RUSE_REQUIRE(v, operand[Part::value] < v.image.functions.size(), "no such function");
  const FunctionInfo& callee = v.image.functions[operand[Part::value]];
  const uint64_t base = operand[Part::offset];
  RUSE_REQUIRE(v, base + callee.frame_size <= function_.frame_size, "the callee's frame lies outside the caller's");
  RUSE_REQUIRE(v, base + callee.frame_start >= function_.frame_start, "the callee writes before the frame's start");
  RUSE_REQUIRE(v, base % callee.frame_alignment == 0 && callee.frame_alignment <= function_.frame_alignment,
               "the callee's frame is not aligned");
  RUSE_REQUIRE(v, operand[Part::window] % 8 == 0 && operand[Part::window] <= max_scratch_size, "no such window");
  const Range arguments{operand[Part::reg], callee.parameter_count};
  RUSE_REQUIRE(v, registers_.holds(arguments), "no such register");
  const RegisterType* parameters = v.image.register_types[callee.registers].data();
  RUSE_REQUIRE(v, std::memcmp(registers_[arguments].data(), parameters, arguments.count) == 0,
               "an argument has the wrong type");
  need(Need::function, operand[Part::value]);
  return true;
}

bool OperandVerifier::check_key(uint32_t key, Space space) {
  RUSE_REQUIRE(v, key < v.tables.keys.size(), "no such key");
  const KeyKind kind = v.tables.keys[key].kind;
  RUSE_REQUIRE(v, space == Space::sense ? is_sensed(kind) : lies_in_agent(kind), "the key is of another kind");
  need(Need::key, key);
  return true;
}

// The address is `offset + index`, and the interpreter faults if the index is over `limit`. So it is enough to check
// the access at that limit. The sum is in 64 bits, so that it cannot wrap round.
bool OperandVerifier::check_memory(OperandKind kind, const Operand& operand) {
  RUSE_REQUIRE(v, operand[Part::space] < static_cast<uint32_t>(Space::any), "no such space");
  const auto space = static_cast<Space>(operand[Part::space]);
  if ((space == Space::key || space == Space::sense) && !check_key(operand[Part::key], space)) return false;
  const bool indexed = kind.indexed || operand[Part::reg] != no_index_register;
  if (indexed && !check_register(operand[Part::reg], Shape::i32)) return false;

  const Footprint footprint = footprint_of(v.tables, kind.shape, *subject_);
  const uint64_t offset = operand[Part::offset];
  RUSE_REQUIRE(v, offset + operand[Part::limit] + footprint.size <= size_of_space(space, operand[Part::key]),
               "memory lies outside its space");
  if (footprint.size == 0) return true;

  if (kind.role == Role::write || (kind.shape == Shape::values && service_writes(service_of(*subject_)))) {
    RUSE_REQUIRE(v, space != Space::sense && space != Space::event && space != Space::constant,
                 "it writes to memory that is only for reading");
    RUSE_REQUIRE(v, space != Space::frame || offset >= function_.frame_start, "it writes before the frame's start");
  }

  // The VM reads at any alignment, but the game casts what it is given to its own structs.
  uint32_t base_alignment = 8;
  if (space == Space::frame) base_alignment = function_.frame_alignment;
  if (space == Space::team) base_alignment = v.tables.program.team_size;
  if (space == Space::key) base_alignment = v.tables.types[v.tables.keys[operand[Part::key]].type].alignment;
  if (space == Space::sense) base_alignment = 1;
  RUSE_REQUIRE(v, (base_alignment | offset | operand[Part::scale]) % footprint.alignment == 0,
               "a value for the game is not aligned");
  return true;
}

uint32_t OperandVerifier::size_of_space(Space space, uint32_t key) const {
  switch (space) {
    case Space::frame: return function_.frame_size;
    case Space::scratch: return function_.scratch_size;
    case Space::key:
    case Space::sense: return v.tables.types[v.tables.keys[key].type].size;
    case Space::team: return v.tables.program.team_size;
    case Space::event: return v.tables.program.event_size;
    case Space::constant: return v.tables.constants.size();
    case Space::any: break;
  }
  return 0;
}

// `needs` has room, since each operand that adds one takes at least 4 bytes of code.
void OperandVerifier::need(Need::Kind kind, uint32_t index) {
  Need& need = v.needs[need_count_++];
  need.kind = kind;
  need.index = index;
}

}  // namespace ruse::vm
