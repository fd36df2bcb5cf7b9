// Runs one instruction, or one fused run of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "vm/format/instruction.h"
#include "vm/interpreter/control.h"

namespace ruse::vm {

template <Operation>
struct Performer;

#define RUSE_PERFORMER(name, flow)                                                                             \
  template <>                                                                                                  \
  struct Performer<Operation::name> {                                                                          \
    RUSE_INLINE static auto perform(Machine& m, auto... operands) { return operations::name(m, operands...); } \
  };
RUSE_OPERATIONS(RUSE_PERFORMER)
#undef RUSE_PERFORMER

template <Opcode Code, size_t Number>
RUSE_INLINE auto operand_of(const uint8_t* instruction) {
  constexpr OperandKind kind = info_of(Code).operands[Number];
  constexpr uint32_t offset = info_of(Code).offset_of(Number);
  return Encoded<kind.role, kind.shape, kind.space, kind.indexed>{instruction + offset};
}

template <Opcode Code, size_t... Numbers>
RUSE_INLINE Step perform(Machine& m, std::index_sequence<Numbers...> /*operands*/) {
  constexpr Operation operation = info_of(Code).operation;
  constexpr uint32_t size = info_of(Code).size;
  if (!(is_within_limit(m, operand_of<Code, Numbers>(m.pc)) && ...)) [[unlikely]]
    return stop(m, Fault::corrupt_state);
  if constexpr (flow_of(operation) == Flow::goes_on) {
    Performer<operation>::perform(m, fetch(m, operand_of<Code, Numbers>(m.pc))...);
  } else {
    const Step step = Performer<operation>::perform(m, fetch(m, operand_of<Code, Numbers>(m.pc))...);
    if (step != Step::next) return step;
  }
  m.pc += size;
  return Step::next;
}

template <Opcode Code, uint32_t Done = 0>
RUSE_INLINE Step step(Machine& m) {
  if constexpr (!is_fused(Code)) {
    return perform<Code>(m, std::make_index_sequence<info_of(Code).operand_count>());
  } else if constexpr (Done == run_of(Code).count) {
    return Step::next;
  } else {
    const Step first = step<run_of(Code).opcodes[Done]>(m);
    return first == Step::next ? step<Code, Done + 1>(m) : first;
  }
}

}  // namespace ruse::vm
