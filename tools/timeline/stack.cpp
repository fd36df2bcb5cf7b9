#include "tools/timeline/stack.h"

#include "tools/session/values.h"

namespace ruse::tools {
namespace {

class StrandCollector {
 public:
  explicit StrandCollector(const ruse_world* world) : world_(world) {}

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

  std::string label_of(const ruse_node& node) const {
    if (node.kind <= RUSE_NODE_CONTROLLER) return text_from(ruse_node_format, world_, &node);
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

  const ruse_world* world_;
  std::vector<Level> path_;
  std::vector<Strand> strands_;
};

}  // namespace

std::vector<Strand> strands_of(Simulation& simulation, ruse_entity agent) {
  StrandCollector collector(simulation.world());
  const auto visit = [](void* user, const ruse_node* node) { static_cast<StrandCollector*>(user)->visit(*node); };
  ruse_agent_inspect(simulation.world(), agent, visit, &collector);
  return collector.finish();
}

}  // namespace ruse::tools
