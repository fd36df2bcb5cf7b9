#include "compiler/bytecode/stack_usage.h"

#include <algorithm>
#include <span>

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

}  // namespace

void spread_frame_needs(const ir::CallGraph& graph, std::vector<vm::FunctionInfo>& functions) {
  for_each_component(graph.components, [&](std::span<const uint32_t> members) {
    uint32_t start = vm::agent_header_size;
    uint32_t alignment = 1;
    const auto cover = [&](const vm::FunctionInfo& function, uint32_t base) {
      start = std::min(start, base + function.frame_start);
      alignment = std::max(alignment, function.frame_alignment);
    };
    for (const uint32_t member : members) {
      cover(functions[member], 0);
      const std::span<const uint32_t> callees = graph.successors(member);
      for (size_t i = 0; i < callees.size(); ++i) cover(functions[callees[i]], graph.bases_of(member)[i]);
    }
    for (const uint32_t member : members) {
      functions[member].frame_start = start;
      functions[member].frame_alignment = alignment;
    }
  });
}

uint64_t working_size(const ir::CallGraph& graph, const std::vector<vm::FunctionInfo>& functions) {
  const ir::Components& calls = graph.components;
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
