// Turns an instruction's operands into the values and places that its operation takes.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "vm/core/arithmetic.h"
#include "vm/format/operands.h"
#include "vm/interpreter/machine.h"

namespace ruse::vm {

template <Shape S>
using ValueOf = std::conditional_t<S == Shape::f32, float, std::conditional_t<S == Shape::i64, int64_t, int32_t>>;

template <Shape S>
RUSE_INLINE ValueOf<S> load_value(const uint8_t* bytes) {
  if constexpr (S == Shape::flag) return *bytes != 0;
  if constexpr (S == Shape::u8) return *bytes;
  if constexpr (S == Shape::u16) return load<uint16_t>(bytes);
  return load<ValueOf<S>>(bytes);
}

// Where a result goes: a register, or memory, which holds only the canonical NaN.
template <Shape S, bool IsMemory>
struct Destination {
  void* bytes;

  RUSE_INLINE void set(ValueOf<S> value) const {
    if constexpr (S == Shape::u8) {
      store(bytes, static_cast<uint8_t>(value));
    } else if constexpr (S == Shape::u16) {
      store(bytes, static_cast<uint16_t>(value));
    } else {
      store(bytes, value);
      if constexpr (S == Shape::f32 && IsMemory) {
        if (is_nan(value)) [[unlikely]] {
          store(bytes, canonical_nan_bits);
        }
      }
    }
  }
};

// An operand that is still in the code, for operations that do not always need it, or need several of its parts.
template <Role R, Shape S = Shape::none, Space In = Space::frame, bool Indexed = false>
struct Encoded {
  static constexpr OperandKind kind{R, S, In, Indexed};
  const uint8_t* bytes;

  template <Part P>
  [[nodiscard]] RUSE_INLINE uint32_t get() const {
    constexpr uint32_t offset = size_of(kind, static_cast<uint32_t>(P));
    if constexpr (size_of(P) == 2) return load<uint16_t>(bytes + offset);
    return load<uint32_t>(bytes + offset);
  }

  [[nodiscard]] RUSE_INLINE const uint8_t* end() const {
    constexpr uint32_t size = size_of(kind);
    return bytes + size;
  }
};

RUSE_INLINE uint8_t* key_bytes(const Machine& m, uint32_t key) { return m.agent + m.context->key_offsets[key]; }

RUSE_INLINE uint8_t* sense_bytes(const Context& context, uint32_t key) {
  const SenseSource& source = context.senses[key];
  return const_cast<uint8_t*>(source.base) + size_t{context.slot} * source.stride;
}

// The verifier sees to it that code does not write to those that are only for reading.
inline uint8_t* rare_space_bytes(const Image& image, const Context& context, Space space, uint32_t key) {
  switch (space) {
    case Space::sense: return sense_bytes(context, key);
    case Space::team: return context.teams + size_t{context.team_of[context.slot]} * image.tables.program.team_size;
    case Space::event: return const_cast<uint8_t*>(context.event);
    default: return const_cast<uint8_t*>(context.constants);
  }
}

template <class Operand>
RUSE_INLINE uint8_t* space_bytes(const Machine& m, Operand operand) {
  constexpr Space space = Operand::kind.space;
  if constexpr (space == Space::frame) {
    return m.frame;
  } else if constexpr (space == Space::scratch) {
    return m.scratch;
  } else if constexpr (space == Space::key) {
    return key_bytes(m, operand.template get<Part::key>());
  } else if constexpr (space == Space::sense) {
    return sense_bytes(*m.context, operand.template get<Part::key>());
  } else if constexpr (space == Space::constant) {
    return const_cast<uint8_t*>(m.context->constants);
  } else {
    const auto given = static_cast<Space>(operand.template get<Part::space>());
    if (given == Space::frame) return m.frame;
    if (given == Space::scratch) return m.scratch;
    if (given == Space::key) return key_bytes(m, operand.template get<Part::key>());
    return rare_space_bytes(*m.image, *m.context, given, operand.template get<Part::key>());
  }
}

template <class Operand>
inline constexpr bool may_have_index = Operand::kind.indexed || Operand::kind.space == Space::any;

template <class Operand>
RUSE_INLINE uint32_t scaled_index(const Machine& m, Operand operand) {
  if constexpr (may_have_index<Operand>) {
    const uint32_t reg = operand.template get<Part::reg>();
    if (Operand::kind.indexed || reg != no_index_register) {
      return load<uint32_t>(reinterpret_cast<uint8_t*>(m.registers + reg)) * operand.template get<Part::scale>();
    }
  }
  return 0;
}

template <class Operand>
RUSE_INLINE bool is_within_limit(const Machine& m, Operand operand) {
  if constexpr (may_have_index<Operand>) return scaled_index(m, operand) <= operand.template get<Part::limit>();
  return true;
}

template <class Operand>
RUSE_INLINE auto fetch(const Machine& m, Operand operand) {
  constexpr Role role = Operand::kind.role;
  constexpr Shape shape = Operand::kind.shape;
  if constexpr (role == Role::in) {
    return load_value<shape>(reinterpret_cast<uint8_t*>(m.registers + operand.template get<Part::reg>()));
  } else if constexpr (role == Role::out) {
    return Destination<shape, false>{m.registers + operand.template get<Part::reg>()};
  } else if constexpr (role == Role::constant) {
    return load_value<shape>(operand.bytes);
  } else if constexpr (role == Role::now) {
    return m.context->now;
  } else if constexpr (role == Role::tick) {
    return static_cast<int32_t>(m.context->tick);
  } else if constexpr (role == Role::read || role == Role::write) {
    uint8_t* bytes = space_bytes(m, operand) + operand.template get<Part::offset>() + scaled_index(m, operand);
    if constexpr (shape > Shape::f32) {
      return bytes;
    } else if constexpr (role == Role::read) {
      return load_value<shape>(bytes);
    } else {
      return Destination<shape, true>{bytes};
    }
  } else if constexpr (role == Role::target || role == Role::targets || role == Role::callee || role == Role::service) {
    return operand;
  } else {
    return operand.template get<Part::value>();
  }
}

}  // namespace ruse::vm
