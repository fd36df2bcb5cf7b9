#include "compiler/bytecode/select.h"

#include <utility>
#include <vector>

#include "compiler/bytecode/selector.h"
#include "compiler/ir/ops.h"

namespace ruse::bytecode {

Routine select(const ir::Module& module, const ir::Function& function, const vm::AgentInfo* home) {
  std::vector<uint32_t> reads(function.registers.size());
  std::vector<bool> reachable(function.blocks.size());
  std::vector<ir::BlockId> waiting{0};
  size_t size = 0;
  reachable[0] = true;
  while (!waiting.empty()) {
    const ir::Block& block = function.blocks[waiting.back()];
    waiting.pop_back();
    size += block.instructions.size() + 1;
    for (const ir::Instruction& instruction : block.instructions) {
      ir::for_each_read(instruction, [&](ir::Register reg) { ++reads[reg]; });
    }
    if (block.end.value.is_register()) ++reads[block.end.value.reg];
    for (const ir::BlockId target : block.end.targets) {
      if (!reachable[target]) waiting.push_back(target);
      reachable[target] = true;
    }
  }

  Routine routine{.registers = function.registers, .parameter_count = function.parameter_count};
  routine.codes.reserve(size * 2);
  Selector selector(module, function, home, routine, std::move(reads));
  for (ir::BlockId id = 0, next = 0; id < function.blocks.size(); id = next) {
    for (++next; next < function.blocks.size() && !reachable[next];) ++next;
    selector.add_block(function.blocks[id], next);
    routine.block_starts.resize(next, static_cast<uint32_t>(routine.codes.size()));
  }
  routine.block_starts.push_back(static_cast<uint32_t>(routine.codes.size()));
  return routine;
}

}  // namespace ruse::bytecode
