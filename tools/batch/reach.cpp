#include "tools/batch/reach.h"

#include "vm/format/instruction.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {

std::vector<bool> traces_reached_by(const ruse_program* program, const std::set<ruse_agent_type>& types) {
  const vm::Image& image = vm::image_of(program);
  std::vector<bool> is_reached(image.tables.traces.size());
  std::vector<bool> is_called(image.functions.size());
  std::vector<uint32_t> pending;
  const auto call = [&](uint32_t function) {
    if (!is_called[function]) pending.push_back(function);
    is_called[function] = true;
  };
  for (const ruse_agent_type type : types) {
    for (const uint32_t entry : vm::entries_of(image.tables.agents[type]).rows) call(image.entries[entry].function);
  }
  while (!pending.empty()) {
    const vm::Range code = image.functions[pending.back()].code;
    pending.pop_back();
    vm::Instruction instruction;
    for (uint32_t at = 0; vm::decode(image.code.data() + code.first + at, code.count - at, instruction);
         at += instruction.size) {
      const vm::OpcodeInfo& info = vm::info_of(instruction.opcode);
      for (uint32_t i = 0; i < info.operand_count; ++i) {
        const vm::Operand& operand = instruction.operands[i];
        if (info.operands[i].role == vm::Role::callee) call(operand[vm::Part::value]);
        if (info.operands[i].role == vm::Role::service &&
            static_cast<vm::Service>(operand[vm::Part::high]) == vm::Service::trace)
          is_reached[operand[vm::Part::value]] = true;
      }
    }
  }
  return is_reached;
}

}  // namespace ruse::tools
