// Graphs of blocks and of calls.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compiler/ir/ir.h"

namespace ruse::ir {

// Nodes are numbered as they are added, and edges start at the latest.
class Graph {
 public:
  void add_node() { starts_.push_back(starts_.back()); }
  void add_edge(uint32_t to) {
    targets_.push_back(to);
    ++starts_.back();
  }

  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(starts_.size() - 1); }
  [[nodiscard]] uint32_t first_edge(uint32_t node) const { return starts_[node]; }
  [[nodiscard]] std::span<const uint32_t> successors(uint32_t node) const {
    return {targets_.data() + starts_[node], targets_.data() + starts_[node + 1]};
  }

 private:
  std::vector<uint32_t> starts_{0};
  std::vector<uint32_t> targets_;
};

// The strongly connected components of a graph.
struct Components {
  std::vector<uint32_t> order;  // the nodes, a component at a time, each component after all that it reaches
  std::vector<uint32_t> of;     // by node: its component, numbered in that order
  std::vector<bool> in_cycle;   // by node
};

Components components_of(const Graph& graph);

struct CallGraph : Graph {
  std::vector<uint32_t> bases;  // by edge: where the callee's frame lies in the caller's
  Components components;

  void add_call(uint32_t callee, uint32_t base) {
    add_edge(callee);
    bases.push_back(base);
  }
  [[nodiscard]] std::span<const uint32_t> bases_of(uint32_t caller) const {
    return std::span(bases).subspan(first_edge(caller), successors(caller).size());
  }
};

CallGraph call_graph(const Module& module);

}  // namespace ruse::ir
