#include "vm/format/instruction.h"

#include <bit>
#include <cstring>

namespace ruse::vm {

bool decode(const uint8_t* code, uint32_t available, Instruction& instruction) {
  if (available < opcode_size || load<uint16_t>(code) >= opcode_count) return false;
  instruction.opcode = load<Opcode>(code);
  const OpcodeInfo& info = info_of(instruction.opcode);
  if (available < info.size) return false;
  instruction.size = info.size;
  code += opcode_size;
  for (uint32_t i = 0; i < info.operand_count; ++i) {
    Operand& operand = instruction.operands[i] = {};
    operand[Part::space] = static_cast<uint32_t>(info.operands[i].space);
    for (uint32_t parts = parts_of(info.operands[i]); parts != 0; parts &= parts - 1) {
      const auto part = static_cast<Part>(std::countr_zero(parts));
      operand[part] = size_of(part) == 2 ? load<uint16_t>(code) : load<uint32_t>(code);
      code += size_of(part);
    }
    if (info.operands[i].role != Role::targets) continue;
    if (operand[Part::value] > (available - info.size) / target_size) return false;
    instruction.size += operand[Part::value] * target_size;
  }
  return true;
}

void encode(Opcode opcode, const Operand* operands, uint8_t* code) {
  const auto put = [&](auto value) {
    std::memcpy(code, &value, sizeof value);
    code += sizeof value;
  };
  put(opcode);
  const OpcodeInfo& info = info_of(opcode);
  for (uint32_t i = 0; i < info.operand_count; ++i) {
    for (uint32_t parts = parts_of(info.operands[i]); parts != 0; parts &= parts - 1) {
      const auto part = static_cast<Part>(std::countr_zero(parts));
      if (size_of(part) == 2) {
        put(static_cast<uint16_t>(operands[i][part]));
      } else {
        put(operands[i][part]);
      }
    }
  }
}

}  // namespace ruse::vm
