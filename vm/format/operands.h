// The kinds of operand that an instruction can have, and how each is laid out in the code.
#pragma once

#include <cstdint>

#include "vm/core/bytes.h"

namespace ruse::vm {

enum class Role : uint8_t {
  // clang-format off
  none,
  in, out,        // a register
  constant,
  read, write,    // memory
  now, tick,      // the clock's time, and the tick's number
  target,         // an instruction of the same function, in bytes from this one
  targets,        // a count, and after the instruction so many targets
  callee,         // a function, where its base and its window lie, and the register that becomes its first
  size,           // in bytes
  fuel,           // at least 1
  work,           // see work.h
  fault,
  sense, lane, any_extern, extern_function, extern_action,
  service,        // a service and its index
  maths_function, // a MathsFunction on numbers of its shape
  // clang-format on
};

// A register or a constant is an i32, an i64 or an f32. Memory can be any of these.
enum class Shape : uint8_t {
  // clang-format off
  none,
  flag, u8, u16, i32, i64, f32,
  bytes,              // as many as the instruction's `size`
  arguments, result,  // of its extern
  record,             // an ActionRecord
  values,             // of its service
  // clang-format on
};

// As in the IR. With `any`, the code gives the space, and the operand may have an index or not.
enum class Space : uint8_t { frame, scratch, key, sense, team, event, constant, any };

// Packed, since the runtime carries four of these for each opcode.
struct OperandKind {
  Role role;
  Shape shape : 4;
  Space space : 3;
  bool indexed : 1;

  constexpr OperandKind(Role its_role = Role::none, Shape its_shape = Shape::none, Space its_space = Space::frame,
                        bool has_index = false)
      : role(its_role), shape(its_shape), space(its_space), indexed(has_index) {}

  [[nodiscard]] constexpr bool is_memory() const { return role == Role::read || role == Role::write; }
  [[nodiscard]] constexpr bool is_register() const { return role == Role::in || role == Role::out; }
  constexpr bool operator==(const OperandKind&) const = default;
};

// The type of register that holds a value of this shape.
constexpr Shape widened(Shape shape) { return shape >= Shape::flag && shape < Shape::i32 ? Shape::i32 : shape; }

// An operand's parts, in the order that the code has them. The last two take 2 bytes, and the others 4.
enum class Part : uint8_t {
  // clang-format off
  value,   // a constant's low half, a target, a count, or a row of a table
  high,    // a constant's high half, or which service
  offset,  // into the space; of a callee, into the frame
  window,  // of a callee, into scratch
  limit,   // an index, times `scale`, is added to the offset; it is a fault unless that is from 0 to `limit`
  scale,
  key,
  reg,     // the register itself, the index, or the callee's first
  space,
  // clang-format on
};
inline constexpr uint32_t part_count = 9;
inline constexpr uint32_t no_index_register = 0xFFFF;

constexpr uint32_t size_of(Part part) { return part >= Part::reg ? 2 : 4; }

// One bit for each part.
constexpr uint32_t parts_of(OperandKind kind) {
  constexpr auto bits = [](auto... parts) { return ((1U << static_cast<uint32_t>(parts)) | ...); };
  switch (kind.role) {
    case Role::none:
    case Role::now:
    case Role::tick: return 0;
    case Role::in:
    case Role::out: return bits(Part::reg);
    case Role::constant: return kind.shape == Shape::i64 ? bits(Part::value, Part::high) : bits(Part::value);
    case Role::service: return bits(Part::value, Part::high);
    case Role::callee: return bits(Part::value, Part::offset, Part::window, Part::reg);
    case Role::read:
    case Role::write: break;
    default: return bits(Part::value);
  }
  const bool any = kind.space == Space::any;
  const bool keyed = kind.space == Space::key || kind.space == Space::sense;
  return bits(Part::offset) | (any || kind.indexed ? bits(Part::limit, Part::scale, Part::reg) : 0) |
         (any || keyed ? bits(Part::key) : 0) | (any ? bits(Part::space) : 0);
}

// The bytes that an operand's parts take, up to the one numbered `end`.
constexpr uint32_t size_of(OperandKind kind, uint32_t end = part_count) {
  uint32_t size = 0;
  for (uint32_t part = 0; part < end; ++part) size += (parts_of(kind) >> part & 1) * size_of(static_cast<Part>(part));
  return size;
}

// An operand of any kind, out of the code.
struct Operand {
  uint32_t parts[part_count] = {0, 0, 0, 0, 0, 0, 0, no_index_register, 0};

  uint32_t& operator[](Part part) { return parts[static_cast<uint32_t>(part)]; }
  uint32_t operator[](Part part) const { return parts[static_cast<uint32_t>(part)]; }
};

}  // namespace ruse::vm
