#include "tools/timeline/stack.h"

#include "tools/simulation/values.h"
#include "tools/timeline/labels.h"

namespace ruse::tools {
namespace {

class StrandCollector {
 public:
  explicit StrandCollector(const Simulation& simulation) : simulation_(simulation), world_(simulation.world()) {}

  void visit(const ruse_node& node) {
    if (node.depth < path_.size()) end_strand();
    path_.resize(node.depth);
    Level& level = path_.emplace_back(Level{.node = node.index, .kind = node.kind, .label = label_of(node)});
    for (uint32_t i = 0; const char* step = ruse_node_queued(world_, &node, i); ++i) level.queued.emplace_back(step);
  }

  std::vector<Strand> finish() {
    end_strand();
    return std::move(strands_);
  }

 private:
  struct Level {
    uint32_t node = 0;
    ruse_node_kind kind{};
    std::string label;
    std::vector<std::string> queued;
  };

  [[nodiscard]] bool is_detail(const ruse_node& node) const {
    const Tables& tables = simulation_.tables();
    for (auto level = path_.rbegin(); level != path_.rend(); ++level) {
      if (level->kind > RUSE_NODE_BLOCK) continue;
      return level->kind == RUSE_NODE_ACTION &&
             is_library_detail(tables, tables.nodes[level->node].position, node.index);
    }
    return false;
  }

  std::string label_of(const ruse_node& node) const {
    if (node.kind <= RUSE_NODE_CONTROLLER) return is_detail(node) ? "" : label_of_frame(simulation_, node);
    if (node.kind == RUSE_NODE_STATE) return node.name;
    return node.kind == RUSE_NODE_INTERRUPT ? "(interrupt)" : "";
  }

  void end_strand() {
    Strand strand;
    for (const Level& level : path_) {
      strand.queued.insert(strand.queued.begin(), level.queued.begin(), level.queued.end());
      if (level.label.empty()) continue;
      strand.labels.push_back(level.label);
      strand.nodes.push_back(level.node);
    }
    if (!strand.labels.empty() && (strands_.empty() || strands_.back() != strand))
      strands_.push_back(std::move(strand));
  }

  const Simulation& simulation_;
  const ruse_world* world_;
  std::vector<Level> path_;
  std::vector<Strand> strands_;
};

}  // namespace

std::vector<Strand> strands_of(Simulation& simulation, ruse_entity agent) {
  StrandCollector collector(simulation);
  const auto visit = [](void* user, const ruse_node* node) { static_cast<StrandCollector*>(user)->visit(*node); };
  ruse_agent_inspect(simulation.world(), agent, visit, &collector);
  return collector.finish();
}

}  // namespace ruse::tools
