// Runs one instruction, or one fused run of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "vm/format/instruction.h"
#include "vm/format/work.h"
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

// What the parts of a run have set so far. It lives in the processor's registers.
struct Results {
  int32_t i32[max_fused];
  int64_t i64[max_fused];
  float f32[max_fused];

  template <Shape S>
  RUSE_INLINE ValueOf<S>& at(uint32_t part) {
    if constexpr (S == Shape::f32) {
      return f32[part];
    } else if constexpr (S == Shape::i64) {
      return i64[part];
    } else {
      return i32[part];
    }
  }
};

template <Shape S>
struct NotedDestination {
  Destination<S, false> destination;
  ValueOf<S>* noted;

  RUSE_INLINE void set(ValueOf<S> value) const { destination.set(*noted = value); }
};

template <Opcode Code>
constexpr RunPart part_of(uint32_t number) {
  return is_fused(Code) ? run_of(Code).parts[number] : RunPart{Code};
}

// Operand `Number` of the part `Done` of `Code`.
template <Opcode Code, uint32_t Done, size_t Number>
RUSE_INLINE auto fetch_in_run(Machine& m, Results& results) {
  constexpr RunPart part = part_of<Code>(Done);
  constexpr OperandKind kind = info_of(part.opcode).operands[Number];
  constexpr uint32_t feeder = part.feeder_of(info_of(part.opcode), Number);
  if constexpr (feeder != 0) {
    static_assert(info_of(part_of<Code>(Done - feeder).opcode).operands[0] == OperandKind{Role::out, kind.shape});
    return results.at<kind.shape>(Done - feeder);
  } else if constexpr (is_fused(Code) && kind.role == Role::out) {
    return NotedDestination<kind.shape>{fetch(m, operand_of<part.opcode, Number>(m.pc)), &results.at<kind.shape>(Done)};
  } else {
    return fetch(m, operand_of<part.opcode, Number>(m.pc));
  }
}

// Takes the work of an instruction beyond its size. False if it must not run.
template <Opcode Code>
RUSE_INLINE bool take_extra_work(Machine& m) {
  constexpr Operation operation = info_of(Code).operation;
  if constexpr (operation == Operation::copy || operation == Operation::zero) {
    m.work_ends_at -= work_of(info_of(Code), operand_of<Code, 0>(m.pc).template get<Part::value>());
    // The compiler expects no fault at a copy, but its code looks at the work before it can be this far over.
    return work_left(m) > -int64_t{max_agent_size};
  } else if constexpr (Code == Opcode::maths_f32) {
    const auto function = static_cast<MathsFunction>(operand_of<Code, 1>(m.pc).template get<Part::value>());
    m.work_ends_at -= work_charged_for(function) - info_of(Code).size;
    return !is_far_over_its_work(m);
  } else {
    constexpr uint32_t work = work_charged_for(info_of(Code));
    m.work_ends_at -= work - info_of(Code).size;
    // Returns are checked because forged code can call deep, and do its work on the way back.
    constexpr bool is_checked = work > info_of(Code).size || operation == Operation::leave;
    return !is_checked || !is_far_over_its_work(m);
  }
}

template <Opcode Code, uint32_t Done, size_t... Numbers>
RUSE_INLINE Step perform(Machine& m, [[maybe_unused]] Results& results, std::index_sequence<Numbers...> /*operands*/) {
  constexpr Opcode opcode = part_of<Code>(Done).opcode;
  constexpr Operation operation = info_of(opcode).operation;
  constexpr uint32_t size = info_of(opcode).size;
  if (!(is_within_limit(m, operand_of<opcode, Numbers>(m.pc)) && ...)) [[unlikely]]
    return stop(m, Fault::corrupt_state);
  if (!take_extra_work<opcode>(m)) [[unlikely]]
    return stop(m, Fault::out_of_fuel);
  if constexpr (flow_of(operation) == Flow::goes_on) {
    Performer<operation>::perform(m, fetch_in_run<Code, Done, Numbers>(m, results)...);
  } else {
    const Step step = Performer<operation>::perform(m, fetch_in_run<Code, Done, Numbers>(m, results)...);
    if (step != Step::next) return step;
  }
  m.pc += size;
  return Step::next;
}

template <Opcode Code, uint32_t Done = 0>
RUSE_INLINE Step step_from(Machine& m, Results& results) {
  const Step step =
      perform<Code, Done>(m, results, std::make_index_sequence<info_of(part_of<Code>(Done).opcode).operand_count>());
  if constexpr (is_fused(Code)) {
    if constexpr (Done + 1 < run_of(Code).count)
      return step == Step::next ? step_from<Code, Done + 1>(m, results) : step;
  }
  return step;
}

template <Opcode Code>
RUSE_INLINE Step step(Machine& m) {
  Results results;
  return step_from<is_retired(Code) ? plain(Code) : Code>(m, results);
}

}  // namespace ruse::vm
