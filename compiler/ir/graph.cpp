#include "compiler/ir/graph.h"

#include <algorithm>

#include "compiler/ir/ops.h"

namespace ruse::ir {

// Tarjan's algorithm, with a stack of its own since graphs may be deep.
Components components_of(const Graph& graph) {
  constexpr uint32_t none = UINT32_MAX;
  struct Visit {
    uint32_t node, next_edge, number;
  };
  Components found{{}, std::vector<uint32_t>(graph.size(), none), std::vector<bool>(graph.size())};
  std::vector<uint32_t> lowest(graph.size(), none);
  std::vector<uint32_t> open;
  std::vector<Visit> path;
  uint32_t visited = 0;
  uint32_t components = 0;

  const auto enter = [&](uint32_t node) {
    lowest[node] = visited;
    path.push_back({node, 0, visited++});
    open.push_back(node);
  };
  const auto close_component = [&](uint32_t root) {
    const bool several = open.back() != root;
    while (found.of[root] == none) {
      found.of[open.back()] = components;
      found.order.push_back(open.back());
      if (several) found.in_cycle[open.back()] = true;
      open.pop_back();
    }
    ++components;
  };

  for (uint32_t root = 0; root < graph.size(); ++root) {
    if (lowest[root] == none) enter(root);
    while (!path.empty()) {
      Visit& visit = path.back();
      const std::span<const uint32_t> successors = graph.successors(visit.node);
      if (visit.next_edge == successors.size()) {
        if (lowest[visit.node] == visit.number) close_component(visit.node);
        path.pop_back();
      } else if (const uint32_t next = successors[visit.next_edge]; lowest[next] == none) {
        enter(next);
      } else {
        if (next == visit.node) found.in_cycle[next] = true;
        if (found.of[next] == none) lowest[visit.node] = std::min(lowest[visit.node], lowest[next]);
        ++visit.next_edge;
      }
    }
  }
  return found;
}

CallGraph call_graph(const Module& module) {
  CallGraph graph;
  for (const Function& function : module.functions) {
    graph.add_node();
    for_each_call(function, [&](const Instruction& call) { graph.add_call(call.index, call.at.offset); });
  }
  graph.components = components_of(graph);
  return graph;
}

}  // namespace ruse::ir
