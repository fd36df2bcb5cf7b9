#include "compiler/bytecode/needs.h"

#include <algorithm>
#include <span>

#include "compiler/ir/access.h"
#include "compiler/ir/ops.h"

namespace ruse::bytecode {
namespace {

// Calls `visit` with the functions of each component, callees first.
template <class Visit>
void for_each_component(const ir::Components& calls, Visit visit) {
  for (size_t first = 0, end = 0; first < calls.order.size(); first = end) {
    while (end < calls.order.size() && calls.of[calls.order[end]] == calls.of[calls.order[first]]) ++end;
    visit(std::span(calls.order).subspan(first, end - first));
  }
}

struct FrameNeeds {
  uint32_t start = vm::agent_header_size;
  uint32_t alignment = 1;

  void add(uint32_t other_start, uint32_t other_alignment) {
    start = std::min(start, other_start);
    alignment = std::max(alignment, other_alignment);
  }

  void add(const ir::Address& address, const ir::Access& access) {
    if (address.space == ir::Space::frame && access.size != 0) {
      add(access.writes ? address.offset : start, access.alignment);
    }
  }
};

}  // namespace

void describe_frames(const ir::Module& module, const ir::Components& calls,
                     const std::vector<const vm::AgentInfo*>& homes, std::vector<vm::FunctionInfo>& functions) {
  for_each_component(calls, [&](std::span<const uint32_t> members) {
    FrameNeeds needs;
    for (const uint32_t member : members) {
      if (homes[member] != nullptr) needs.alignment = 8;
      for (const ir::Block& block : module.functions[member].blocks) {
        for (const ir::Instruction& instruction : block.instructions) {
          if (!ir::is_call(instruction.op)) {
            const ir::Accesses accesses = ir::accesses_of(instruction, module.tables);
            needs.add(instruction.at, accesses.at);
            needs.add(instruction.from, accesses.from);
          } else if (calls.of[instruction.index] != calls.of[member]) {
            const vm::FunctionInfo& callee = functions[instruction.index];
            needs.add(instruction.at.offset + callee.frame_start, callee.frame_alignment);
          }
        }
      }
    }
    for (const uint32_t member : members) {
      functions[member].frame_start = needs.start;
      functions[member].frame_alignment = needs.alignment;
    }
  });
}

uint64_t working_size(const ir::Graph& graph, const ir::Components& calls,
                      const std::vector<vm::FunctionInfo>& functions) {
  std::vector<uint64_t> sizes(functions.size());
  uint64_t largest = 0;
  for_each_component(calls, [&](std::span<const uint32_t> members) {
    uint64_t own = 0;
    uint64_t callees = 0;
    for (const uint32_t member : members) {
      own = std::max<uint64_t>(own, functions[member].registers.count * vm::register_size + 2 * vm::call_record_size);
      for (const uint32_t callee : graph.successors(member)) callees = std::max(callees, sizes[callee]);
    }
    // Between two calls that count toward the depth, there may be one that the compiler made.
    if (calls.in_cycle[members[0]]) own *= (vm::max_call_depth + 2) * std::min<uint64_t>(members.size(), 2);
    for (const uint32_t member : members) sizes[member] = own + callees;
    largest = std::max(largest, own + callees);
  });
  return largest;
}

}  // namespace ruse::bytecode
