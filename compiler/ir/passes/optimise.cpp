#include "compiler/ir/optimise.h"

#include "compiler/ir/graph.h"
#include "compiler/ir/ops.h"

namespace ruse::ir {
namespace {

void drop_unreached_functions(Module& module) {
  const Graph calls = call_graph(module);
  std::vector<uint32_t> numbers(module.functions.size(), vm::no_index);
  std::vector<uint32_t> kept;
  const auto keep = [&](uint32_t function) {
    if (numbers[function] != vm::no_index) return;
    numbers[function] = static_cast<uint32_t>(kept.size());
    kept.push_back(function);
  };
  size_t followed = 0;
  for (Entry& entry : module.entries) {
    keep(entry.function);
    entry.function = numbers[entry.function];
    while (followed < kept.size()) {
      for (const uint32_t callee : calls.successors(kept[followed++])) keep(callee);
    }
  }
  std::vector<Function> functions;
  functions.reserve(kept.size());
  for (const uint32_t function : kept) {
    for (Block& block : functions.emplace_back(std::move(module.functions[function])).blocks) {
      for (Instruction& instruction : block.instructions) {
        if (is_call(instruction.op)) instruction.index = numbers[instruction.index];
      }
    }
  }
  module.functions = std::move(functions);
}

}  // namespace

void optimise(Module& module) { drop_unreached_functions(module); }

}  // namespace ruse::ir
