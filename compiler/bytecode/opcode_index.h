// Finds the opcode for an operation with given kinds of operand.
#pragma once

#include <array>
#include <cstdint>

#include "vm/format/instruction.h"

namespace ruse::bytecode {

// An operation and the kinds of its operands, in one number that is never 0.
class Signature {
 public:
  constexpr explicit Signature(vm::Operation operation) : bits_(static_cast<uint64_t>(operation) + 1) {}
  constexpr explicit Signature(const vm::OpcodeInfo& info) : Signature(info.operation) {
    for (uint32_t i = 0; i < info.operand_count; ++i) add(info.operands[i]);
  }

  constexpr void add(vm::OperandKind kind) {
    bits_ = bits_ << 14 | static_cast<uint64_t>(kind.role) | static_cast<uint64_t>(kind.space) << 5 |
            static_cast<uint64_t>(kind.shape) << 8 | static_cast<uint64_t>(kind.indexed) << 13;
  }
  [[nodiscard]] constexpr uint64_t bits() const { return bits_; }

 private:
  uint64_t bits_;
};

// An open hash table.
class OpcodeIndex {
 public:
  constexpr OpcodeIndex() {
    for (uint32_t number = 0; number < vm::opcode_count; ++number) {
      const auto opcode = static_cast<vm::Opcode>(number);
      if (vm::is_fused(opcode)) continue;
      const Signature signature(vm::info_of(opcode));
      const size_t slot = slot_of(signature);
      signatures_[slot] = signature.bits();
      opcodes_[slot] = opcode;
    }
  }

  // Sets `opcode`, if there is one.
  bool find(Signature signature, vm::Opcode& opcode) const {
    const size_t slot = slot_of(signature);
    if (signatures_[slot] == 0) return false;
    opcode = opcodes_[slot];
    return true;
  }

 private:
  static constexpr uint32_t bits = 11;
  static_assert(vm::opcode_count < 1U << (bits - 1));

  [[nodiscard]] constexpr size_t slot_of(Signature signature) const {
    size_t slot = signature.bits() * 0x9E3779B97F4A7C15ULL >> (64 - bits);
    while (signatures_[slot] != 0 && signatures_[slot] != signature.bits()) slot = (slot + 1) % signatures_.size();
    return slot;
  }

  std::array<uint64_t, 1U << bits> signatures_{};
  std::array<vm::Opcode, 1U << bits> opcodes_{};
};

inline constexpr OpcodeIndex opcode_index;

}  // namespace ruse::bytecode
