// An instruction is a 2-byte opcode, and then its operands with no padding.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "vm/format/opcodes.h"
#include "vm/format/operands.h"
#include "vm/format/operations.h"

namespace ruse::vm {

enum class Opcode : uint16_t {
#define RUSE_ENUMERATOR(name, ...) name,
  RUSE_OPCODES(RUSE_ENUMERATOR, RUSE_ENUMERATOR)
#undef RUSE_ENUMERATOR
};

inline constexpr uint32_t opcode_size = 2;
inline constexpr uint32_t target_size = 4;
inline constexpr uint32_t max_operands = 4;
inline constexpr uint32_t max_fused = 13;
inline constexpr uint8_t no_run = UINT8_MAX;

// That of a fused opcode describes the first instruction of its run.
struct OpcodeInfo {
  Operation operation{};
  uint8_t size = opcode_size;  // without the targets of a table
  uint8_t operand_count = 0;
  uint8_t run = no_run;  // a row of fused_table
  OperandKind operands[max_operands];

  constexpr OpcodeInfo() = default;
  constexpr OpcodeInfo(Operation what, std::initializer_list<OperandKind> kinds) : operation(what) {
    for (const OperandKind kind : kinds) {
      operands[operand_count++] = kind;
      size = static_cast<uint8_t>(size + size_of(kind));
    }
  }

  [[nodiscard]] constexpr uint32_t offset_of(uint32_t operand) const {
    uint32_t offset = opcode_size;
    for (uint32_t i = 0; i < operand; ++i) offset += size_of(operands[i]);
    return offset;
  }
};

// One instruction of a fused run.
struct RunPart {
  Opcode opcode{};
  // For each register that it reads: so many parts back is the one that has just set it, or 0 if none need have.
  // The interpreter passes such a value on directly, which is several times sooner than through memory.
  uint8_t feeders[2]{};

  // The part that feeds the operand, counted back, or 0.
  [[nodiscard]] constexpr uint32_t feeder_of(const OpcodeInfo& info, uint32_t operand) const {
    uint32_t input = 0;
    for (uint32_t i = 0; i < operand; ++i) input += info.operands[i].role == Role::in ? 1 : 0;
    return info.operands[operand].role == Role::in && input < std::size(feeders) ? feeders[input] : 0;
  }
};

struct FusedInfo {
  uint16_t count = 0;
  RunPart parts[max_fused]{};

  constexpr FusedInfo(std::initializer_list<RunPart> run) {
    for (const RunPart part : run) parts[count++] = part;
  }
};

// The words that opcodes.h is written in.
namespace opcode_words {

inline constexpr Shape flag = Shape::flag, u8 = Shape::u8, u16 = Shape::u16, i32 = Shape::i32, i64 = Shape::i64,
                       f32 = Shape::f32, bytes = Shape::bytes, arguments = Shape::arguments, result = Shape::result,
                       record = Shape::record, values = Shape::values;
inline constexpr Space frame = Space::frame, scratch = Space::scratch, key = Space::key, sense = Space::sense,
                       constants = Space::constant, any = Space::any;
inline constexpr OperandKind now{Role::now, i64}, tick{Role::tick, i32}, target{Role::target}, targets{Role::targets},
    callee{Role::callee}, size{Role::size}, fuel{Role::fuel}, work{Role::work}, fault_code{Role::fault},
    sense_key{Role::sense}, lane{Role::lane}, any_extern{Role::any_extern}, extern_function{Role::extern_function},
    extern_action{Role::extern_action}, service_index{Role::service};

constexpr OperandKind in(Shape shape) { return {Role::in, shape}; }
constexpr OperandKind out(Shape shape) { return {Role::out, shape}; }
constexpr OperandKind constant(Shape shape) { return {Role::constant, shape}; }
constexpr OperandKind maths_function(Shape shape) { return {Role::maths_function, shape}; }
constexpr OperandKind read(Space space, Shape shape) { return {Role::read, shape, space}; }
constexpr OperandKind write(Space space, Shape shape) { return {Role::write, shape, space}; }
constexpr OperandKind read_item(Space space, Shape shape) { return {Role::read, shape, space, true}; }
constexpr OperandKind write_item(Space space, Shape shape) { return {Role::write, shape, space, true}; }

inline constexpr OpcodeInfo plain_rows[] = {
#define RUSE_ROW(name, operation, ...) {Operation::operation, {__VA_ARGS__}},
#define RUSE_BLANK(...) {},
    RUSE_OPCODES(RUSE_ROW, RUSE_BLANK)
#undef RUSE_BLANK
#undef RUSE_ROW
};

}  // namespace opcode_words

namespace fused_words {

#define RUSE_WORD(name, ...) inline constexpr RunPart name{Opcode::name};
RUSE_OPCODES(RUSE_WORD, RUSE_SKIP)
#undef RUSE_WORD

constexpr RunPart fed(RunPart part, uint8_t first = 1, uint8_t second = 0) { return {part.opcode, {first, second}}; }

inline constexpr FusedInfo fused_table[] = {
#define RUSE_ROW(name, ...) {__VA_ARGS__},
    RUSE_OPCODES(RUSE_SKIP, RUSE_ROW)
#undef RUSE_ROW
};

}  // namespace fused_words

inline constexpr uint32_t opcode_count = sizeof opcode_words::plain_rows / sizeof(OpcodeInfo);

inline constexpr std::array<OpcodeInfo, opcode_count> opcode_table = [] {
  constexpr Opcode fused[] = {
#define RUSE_NAME(name, ...) Opcode::name,
      RUSE_OPCODES(RUSE_SKIP, RUSE_NAME)
#undef RUSE_NAME
  };
  static_assert(std::size(fused) <= no_run);
  std::array<OpcodeInfo, opcode_count> table = std::to_array(opcode_words::plain_rows);
  for (size_t run = 0; run < std::size(fused); ++run) {
    OpcodeInfo& info = table[static_cast<size_t>(fused[run])];
    info = table[static_cast<size_t>(fused_words::fused_table[run].parts[0].opcode)];
    info.run = static_cast<uint8_t>(run);
  }
  return table;
}();

constexpr const OpcodeInfo& info_of(Opcode opcode) { return opcode_table[static_cast<size_t>(opcode)]; }
constexpr bool is_fused(Opcode opcode) { return info_of(opcode).run != no_run; }
constexpr const FusedInfo& run_of(Opcode fused) { return fused_words::fused_table[info_of(fused).run]; }

// The opcode that a fused one stands in for.
constexpr Opcode plain(Opcode opcode) { return is_fused(opcode) ? run_of(opcode).parts[0].opcode : opcode; }

constexpr bool is_retired(Opcode opcode) {
#define RUSE_IS(name) opcode == Opcode::name ||
  return RUSE_RETIRED_OPCODES(RUSE_IS) false;
#undef RUSE_IS
}

// An instruction out of the code. Memory operands have their space, whether or not the code spells it out.
struct Instruction {
  Opcode opcode{};
  uint32_t size = 0;
  Operand operands[max_operands];
};

// False unless `available` bytes hold a whole instruction.
bool decode(const uint8_t* code, uint32_t available, Instruction& instruction);

// Writes OpcodeInfo::size bytes.
void encode(Opcode opcode, const Operand* operands, uint8_t* code);

// Calls `visit` with each target of the instruction of `size` bytes at `code`, in bytes from its start.
template <class Visit>
void for_each_target(const uint8_t* code, uint32_t size, Visit visit) {
  const OpcodeInfo& info = info_of(load<Opcode>(code));
  const Role last = info.operand_count == 0 ? Role::none : info.operands[info.operand_count - 1].role;
  if (last == Role::target) visit(load<int32_t>(code + info.size - target_size));
  for (uint32_t at = info.size; at < size; at += target_size) visit(load<int32_t>(code + at));
}

}  // namespace ruse::vm
