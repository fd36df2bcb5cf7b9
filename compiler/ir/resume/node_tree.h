// Reads the facts about an agent's cells as a tree of live nodes, by the tables that inspection uses too.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "compiler/ir/resume/knowledge.h"

namespace ruse::ir {

// The state of each node that its parent's state lists, parents first. So two configurations name the same cells up to
// the first in which they differ.
using Configuration = std::vector<CellFact>;

class NodeTree {
 public:
  NodeTree(const vm::Tables<Vector>& tables, const vm::AgentInfo& type);

  // Only the states and the bookkeeping of live nodes. Other bytes are the script's data or left over, and copies of a
  // block that differ only in those would be alike. The game can change no cell that this keeps, except that it turns
  // an action that will succeed into one that will fail, or back.
  [[nodiscard]] CellFacts keep_live(const CellFacts& cells) const;
  // Nothing if the state of a live node is not known well enough to say what its children are.
  [[nodiscard]] std::optional<Configuration> configuration_of(const CellFacts& cells) const;
  // What is known of an agent that was left in this configuration in an earlier tick.
  [[nodiscard]] CellFacts on_resuming(const Configuration& configuration) const;
  // Ways in which an agent can be just about to start a stack, or a part that an event starts. The configurations that
  // walks lead to from these are those that are worth a resume point. There are at most `most` of them.
  [[nodiscard]] std::vector<CellFacts> beginnings(size_t most) const;

 private:
  // A node, at its place in the agent.
  struct Placed {
    const vm::NodeInfo* node;
    uint32_t base;

    [[nodiscard]] uint32_t state_offset() const { return base + node->state_offset; }
  };

  using Children = std::span<const vm::ChildInfo>;

  [[nodiscard]] Placed place(const Placed& parent, const vm::ChildInfo& child) const {
    return {&tables_.nodes[child.node], parent.base + child.offset};
  }
  [[nodiscard]] Children children_of(const Placed& parent, int32_t state) const;
  // Nothing unless each value that the state may have lists the same children.
  [[nodiscard]] std::optional<Children> common_children(const Placed& parent, const Known& state) const;
  // Calls visit(node, state) for each node that is known to be listed, and says whether that was all of them.
  template <class Visit>
  bool for_each_listed(const CellFacts& cells, const Visit& visit) const;
  void set_starting(CellFacts& cells, const Placed& part) const;
  void add_beginnings(const CellFacts& above, const Placed& parent, size_t& steps_left,
                      std::vector<CellFacts>& found) const;

  const vm::Tables<Vector>& tables_;
  std::vector<Placed> stacks_;
  mutable std::vector<Placed> listed_;  // the queue of `for_each_listed`, kept for its memory
};

}  // namespace ruse::ir
