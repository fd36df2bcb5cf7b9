// Ties a machine's parts together, once all of its files are read.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "tools/relink/reading/fsm.h"

namespace ruse::relink {
namespace {

// Each is two levels of braces in the output.
constexpr size_t max_layer_depth = 64;

template <class Visit>
void for_each_edge(Fsm& fsm, Visit visit) {
  for (Node& node : fsm.nodes) std::ranges::for_each(node.edges, visit);
  for (auto& [number, layer] : fsm.layers) std::ranges::for_each(layer.overrides, visit);
}

void resolve_conditions(const Fsm& fsm, Edge& edge, Report& report) {
  for (size_t i = edge.conditions.size(); i-- > 0;) {
    const Guid guid = edge.conditions[i];
    const auto found = fsm.component_by_guid.find(guid);
    if (found == fsm.component_by_guid.end()) {
      const Fields fields(*edge.entry, report);
      const std::string_view key = fields.guid("conditionGuid_") == guid ? "conditionGuid_" : "conditionGuids_";
      report.warn(fields.place(key),
                  fmt::format("dropped condition {}, which is no component's `guid_`; the edge stays without it", guid),
                  edge.remarks);
    } else if (found->second->removed) {
      report.warn(edge.entry->place,
                  fmt::format("a patch removes condition {}; guessed that the edge stays without it", guid),
                  edge.remarks);
    } else {
      continue;
    }
    edge.conditions.erase(edge.conditions.begin() + i);
    if (!edge.operators.empty()) edge.operators.erase(edge.operators.begin() + (i == 0 ? 0 : i - 1));
  }
}

// `SetQuestCondition` is an action, in spite of its name.
bool is_named_as_condition(std::string_view kind) {
  return (kind.ends_with("Condition") && kind != "SetQuestCondition") || kind == "TimeWait";
}

void assign_actions(Fsm& fsm, Report& report) {
  for (const Component& component : fsm.components) {
    if (component.removed || component.is_condition) continue;
    const std::string& kind = component.entry->key;
    const auto parent = fsm.node_by_guid.find(component.parent);
    const bool has_parent = parent != fsm.node_by_guid.end();
    const bool is_unused_condition = is_named_as_condition(kind);
    if (has_parent && !is_unused_condition) {
      parent->second->actions.push_back(&component);
      continue;
    }
    report.warn(component.entry->place,
                fmt::format("dropped {} {}: no edge names it{}", ticked(kind), component.guid,
                            is_unused_condition ? "" : ", and its `parentGuid_` names no node"),
                has_parent ? parent->second->remarks : fsm.remarks);
  }
}

void drop_missing_layers(Fsm& fsm, Report& report) {
  for (Node& node : fsm.nodes) {
    if (!node.child_layer || fsm.layers.contains(*node.child_layer)) continue;
    report.warn(
        node.entry->find("childLayerId_")->place,
        fmt::format("dropped `childLayerId_` of node {}: no `layerNo` opens layer {}", node.guid, *node.child_layer),
        node.remarks);
    node.child_layer.reset();
  }
}

// Refuses layers that nest too deeply or hold themselves.
class LayerWalk {
 public:
  LayerWalk(const Fsm& fsm, Report& report) : fsm_(fsm), report_(report) {}

  // Returns how many levels of layers there are from this one down.
  size_t visit(int32_t number) {
    if (const auto known = heights_.find(number); known != heights_.end()) return known->second;
    open_.insert(number);
    size_t below = 0;
    for (const Node* node : fsm_.layers.at(number).nodes) {
      if (node->child_layer) below = std::max(below, visit_child(*node));
    }
    open_.erase(number);
    return heights_[number] = below + 1;
  }

  bool has_visited(int32_t number) const { return heights_.contains(number); }

 private:
  size_t visit_child(const Node& node) {
    const int32_t child = *node.child_layer;
    const auto refuse = [&](std::string_view problem) {
      report_.refuse(node.entry->find("childLayerId_")->place,
                     fmt::format("`childLayerId_` of node {} names layer {}, {}", node.guid, child, problem));
    };
    if (open_.contains(child)) refuse("which holds that node: the layers form a cycle");
    const size_t height = open_.size() < max_layer_depth ? visit(child) : 1;
    if (open_.size() + height > max_layer_depth)
      refuse(fmt::format("so layers nest more than {} deep", max_layer_depth));
    return height;
  }

  const Fsm& fsm_;
  Report& report_;
  std::set<int32_t> open_;
  std::map<int32_t, size_t> heights_;
};

void check_layers(Fsm& fsm, Report& report) {
  LayerWalk walk(fsm, report);
  walk.visit(fsm.nodes.front().layer);
  for (const auto& [number, layer] : fsm.layers) {
    if (walk.has_visited(number) || layer.nodes.empty()) continue;
    report.warn(layer.nodes[0]->entry->place, fmt::format("dropped layer {}, which the machine does not use", number),
                fsm.remarks);
  }
}

}  // namespace

void mark_conditions(Fsm& fsm) {
  for_each_edge(fsm, [&](const Edge& edge) {
    for (const Guid guid : edge.conditions) {
      const auto found = fsm.component_by_guid.find(guid);
      if (found != fsm.component_by_guid.end()) found->second->is_condition = true;
    }
  });
}

void complete(Fsm& fsm, Report& report) {
  mark_conditions(fsm);
  for_each_edge(fsm, [&](Edge& edge) { resolve_conditions(fsm, edge, report); });
  assign_actions(fsm, report);
  drop_missing_layers(fsm, report);
  if (!fsm.nodes.empty()) check_layers(fsm, report);
}

}  // namespace ruse::relink
