#include "tools/why/stacks.h"

#include <algorithm>
#include <utility>

#include "tools/timeline/labels.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {

// Goes through an agent's nodes, and keeps each known frame that has its name and its parent still.
struct Stacks::Finder {
  static void visit(void* user, const ruse_node* node) { static_cast<Finder*>(user)->find(*node); }

  void find(const ruse_node& node) {
    parents.resize(node.depth);
    const SharedFrame parent = parents.empty() ? nullptr : parents.back();
    const auto kind = static_cast<vm::NodeKind>(node.kind);
    if (kind > vm::NodeKind::interrupt && kind != vm::NodeKind::state) return parents.push_back(parent);

    const auto base = static_cast<size_t>(static_cast<const uint8_t*>(node.frame) - bytes);
    const std::string_view name(node.name, std::strcspn(node.name, "("));
    const auto same = std::find_if(known.begin(), known.end(), [&](const Live& live) {
      return live.frame->kind == kind && live.frame->parent == parent &&
             live.frame->start <= ruse_world_now(simulation.world()) && live.frame->call.starts_with(name);
    });
    if (same != known.end()) {
      stacks.running_[agent].push_back({node.index, base, same->frame});
      known.erase(same);
    } else {
      Frame& frame = stacks.start(agent, node.index, base);
      frame.parent = parent;
      frame.kind = kind;
      frame.label = frame.call = label_of_frame(simulation, node);
      frame.declared = evidence.locate(simulation.tables().nodes[node.index].position);
      frame.start = ruse_world_now(simulation.world());
    }
    parents.push_back(stacks.running_[agent].back().frame);
  }

  Stacks& stacks;
  Simulation& simulation;
  const Evidence& evidence;
  ruse_entity agent;
  const uint8_t* bytes;
  std::vector<Live>& known;
  std::vector<SharedFrame> parents;
};

std::vector<std::shared_ptr<Frame>> Stacks::catch_up(Simulation& simulation, const Evidence& evidence) {
  const Tables& tables = simulation.tables();
  wholes_.assign(tables.nodes.size(), vm::no_index);
  for (uint32_t node = 0; node < tables.nodes.size(); ++node) {
    for (const vm::StateInfo& state : tables.states[tables.nodes[node].states]) {
      for (const vm::ChildInfo& child : tables.children[state.children]) {
        if (!vm::is_behaviour(tables.nodes[child.node].kind)) wholes_[child.node] = node;
      }
    }
  }
  std::map<ruse_entity, std::vector<Live>> known = std::exchange(running_, {});
  for (const ruse_entity agent : simulation.agents()) {
    Finder finder{*this, simulation, evidence, agent, vm::bytes_of(simulation.world(), agent), known[agent]};
    ruse_agent_inspect(simulation.world(), agent, Finder::visit, &finder);
  }
  std::vector<std::shared_ptr<Frame>> gone;
  for (const auto& [agent, frames] : known) {
    for (const Live& live : frames) gone.push_back(live.frame);
  }
  return gone;
}

std::shared_ptr<Frame> Stacks::around(ruse_entity agent, uint32_t node, size_t base) const {
  const std::vector<Live>& frames = of(agent);
  for (; node < wholes_.size(); node = wholes_[node]) {
    for (const Live& live : frames) {
      if (live.node == node && live.base == base) return live.frame;
    }
  }
  return nullptr;
}

Frame& Stacks::start(ruse_entity agent, uint32_t node, size_t base) {
  auto frame = std::make_shared<Frame>(Frame{++last_id_, agent, around(agent, wholes_[node], base)});
  return *running_[agent].emplace_back(Live{node, base, std::move(frame)}).frame;
}

void Stacks::revive(std::shared_ptr<Frame> frame) {
  frame->outcome.reset();
  std::vector<Live>& frames = running_[frame->agent];
  frames.insert(frames.begin(), {vm::no_index, 0, std::move(frame)});
}

std::shared_ptr<Frame> Stacks::end(ruse_entity agent, uint32_t node, size_t base) {
  std::vector<Live>& frames = running_[agent];
  const auto found = std::find_if(frames.begin(), frames.end(),
                                  [&](const Live& live) { return live.node == node && live.base == base; });
  if (found == frames.end()) return nullptr;
  std::shared_ptr<Frame> frame = std::move(found->frame);
  frames.erase(found);
  return frame;
}

const std::vector<Stacks::Live>& Stacks::of(ruse_entity agent) const {
  static const std::vector<Live> none;
  const auto found = running_.find(agent);
  return found == running_.end() ? none : found->second;
}

}  // namespace ruse::tools
