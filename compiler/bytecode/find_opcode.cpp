#include "compiler/bytecode/find_opcode.h"

#include <array>
#include <cstdint>

namespace ruse::bytecode {
namespace {

constexpr uint64_t signature_of(vm::Operation operation, std::span<const vm::OperandKind> kinds) {
  uint64_t signature = static_cast<uint64_t>(operation) + 1;
  for (const vm::OperandKind kind : kinds) {
    signature = signature << 13 | static_cast<uint64_t>(kind.role) << 8 | static_cast<uint64_t>(kind.shape) << 4 |
                static_cast<uint64_t>(kind.space) << 1 | (kind.indexed ? 1 : 0);
  }
  return signature;
}

// An open hash table, in which no signature is 0.
struct OpcodeIndex {
  static constexpr uint32_t bits = 11;
  static_assert(vm::plain_opcode_count < 1U << (bits - 1));
  std::array<uint64_t, 1U << bits> signatures{};
  std::array<vm::Opcode, 1U << bits> opcodes{};

  [[nodiscard]] constexpr size_t slot_of(uint64_t signature) const {
    size_t slot = signature * 0x9E3779B97F4A7C15ULL >> (64 - bits);
    while (signatures[slot] != 0 && signatures[slot] != signature) slot = (slot + 1) % signatures.size();
    return slot;
  }
};

constexpr OpcodeIndex opcode_index = [] {
  OpcodeIndex index;
  for (uint32_t number = 0; number < vm::plain_opcode_count; ++number) {
    const auto opcode = static_cast<vm::Opcode>(number);
    const vm::OpcodeInfo& info = vm::info_of(opcode);
    const uint64_t signature = signature_of(info.operation, {info.operands, info.operand_count});
    const size_t slot = index.slot_of(signature);
    index.signatures[slot] = signature;
    index.opcodes[slot] = opcode;
  }
  return index;
}();

}  // namespace

std::optional<vm::Opcode> find_opcode(vm::Operation operation, std::span<const vm::OperandKind> kinds) {
  const size_t slot = opcode_index.slot_of(signature_of(operation, kinds));
  if (opcode_index.signatures[slot] == 0) return std::nullopt;
  return opcode_index.opcodes[slot];
}

}  // namespace ruse::bytecode
