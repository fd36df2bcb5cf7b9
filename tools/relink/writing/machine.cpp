#include "tools/relink/writing/machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "tools/relink/writing/state.h"

namespace ruse::relink {
namespace {

// A shared layer is copied for each node that names it, so a small file can ask for any amount.
constexpr size_t max_output_bytes = size_t{4} << 20;

class LayerWriter {
 public:
  struct Shared {
    const Fsm& fsm;
    const NameList& names;
    Declarations& declarations;
    size_t& bytes;
  };

  LayerWriter(const Shared& shared, int32_t number)
      : shared_(shared),
        report_(shared.declarations.report),
        number_(number),
        layer_(shared.fsm.layers.at(number)),
        root_(*layer_.nodes[0]) {}

  LayerOutline write() {
    const Node& entry = entry_node();
    std::vector<const Node*> states{&entry};
    for (const Node* node : layer_.nodes) {
      if (node != &entry && node != &root_) states.push_back(node);
    }
    Scope scope;
    for (const Node* node : states)
      state_names_[node->guid] = scope.claim(preferred_name(*node), fmt::format("Node{}", node->guid));

    LayerOutline outline;
    outline.heading = fmt::format("// Layer {}, whose root has guid {}.\n", number_, guid_comment(root_));
    if (&entry != &root_) outline.overrides = as_comments(root_.remarks) + as_comments(root_.edges[0].remarks);
    outline.overrides += overrides();
    shared_.bytes += outline.heading.size() + outline.overrides.size();
    for (const Node* node : states) outline.states.push_back(write_state(*node));
    return outline;
  }

 private:
  static std::string guid_comment(const Node& node) { return node.entry->find("guid_")->text; }

  // Optional.
  const Node* target_of(const Edge& edge) const {
    const auto found = shared_.fsm.node_by_guid.find(edge.target);
    return edge.destination == Destination::node && found != shared_.fsm.node_by_guid.end() ? found->second : nullptr;
  }

  bool is_root_a_target() const {
    const auto has_edge_to_root = [&](const std::vector<Edge>& edges) {
      return std::ranges::any_of(edges, [&](const Edge& edge) { return target_of(edge) == &root_; });
    };
    return has_edge_to_root(layer_.overrides) ||
           std::ranges::any_of(layer_.nodes, [&](const Node* node) { return has_edge_to_root(node->edges); });
  }

  bool root_has_work() const { return !root_.actions.empty() || root_.child_layer || root_.call; }

  // The root becomes a state only if it does more than name one.
  const Node& entry_node() const {
    if (root_.edges.size() != 1 || !root_.edges[0].conditions.empty() || root_has_work() || is_root_a_target())
      return root_;
    const Node* first = target_of(root_.edges[0]);
    return first != nullptr && first->layer == number_ ? *first : root_;
  }

  std::string preferred_name(const Node& node) const {
    if (&node == &root_) return "Entry";
    const Fields fields(*node.entry, report_);
    std::string name = plain_name(fields.text("name"));
    if (name.empty()) name = plain_name(shared_.names.find(fields.guid("nameHash_")));
    if (name.empty() && node.call) name = pascal_case(node.call->name);
    return name;
  }

  bool is_about_state(const Edge& edge) const {
    return std::ranges::any_of(
        edge.conditions, [&](Guid guid) { return relink::is_about_state(*shared_.fsm.component_by_guid.at(guid)); });
  }

  // An override cannot ask about the current state. From the first that does, they go to the top of every state.
  std::string overrides() {
    const auto first_moved =
        std::ranges::find_if(layer_.overrides, [&](const Edge& edge) { return is_about_state(edge); });
    moved_overrides_ = {first_moved, layer_.overrides.end()};
    StateWriter no_state(shared_.fsm, nullptr, shared_.declarations);
    std::string lines;
    for (const Edge& edge : std::span(layer_.overrides.begin(), first_moved)) {
      lines += edge_line(edge, "override ", no_state);
    }
    if (moved_overrides_.empty()) return lines;
    Remarks remarks;
    report_.warn(first_moved->entry->place,
                 "an override asks about time or an end; guessed that it means the current state's, and copied it and "
                 "the later ones into each state",
                 remarks);
    return lines + as_comments(remarks);
  }

  // Nothing if the edge cannot be kept.
  std::optional<std::string> destination(const Edge& edge, Remarks& remarks) {
    if (edge.destination != Destination::node) return edge.destination == Destination::end ? "end" : "fail";
    const Node* target = target_of(edge);
    if (target != nullptr && target->layer == number_) return state_names_.at(target->guid);
    report_.warn(Fields(*edge.entry, report_).place("fromNodeGuid_"),
                 fmt::format("dropped an edge: its `fromNodeGuid_` {} names {}", edge.target,
                             target == nullptr ? "no node" : "a node in another layer"),
                 remarks);
    return std::nullopt;
  }

  std::string edge_line(const Edge& edge, std::string_view prefix, StateWriter& state) {
    Remarks remarks = edge.remarks;
    const std::optional<std::string> target = destination(edge, remarks);
    const std::string line = target ? fmt::format("{}{} -> {}\n", prefix, state.trigger(edge, remarks), *target) : "";
    return as_comments(remarks) + line;
  }

  std::string transitions(const Node& node, StateWriter& state) {
    std::string lines;
    const auto add = [&](const Edge& edge) {
      lines += edge_line(edge, "", state);
      check_size(node, lines.size());
    };
    for (const Edge& edge : moved_overrides_) {
      if (target_of(edge) != &node) add(edge);
    }
    std::ranges::for_each(node.edges, add);
    return lines;
  }

  Remarks remarks_on(const Node& node) {
    Remarks remarks = node.remarks;
    if (&node != &root_) return remarks;
    if (root_has_work()) {
      report_.warn(node.entry->place,
                   "the root of a layer has work of its own; guessed that it lasts until an edge leaves the root",
                   remarks);
    } else if (node.edges.empty()) {
      report_.warn(node.entry->place,
                   fmt::format("layer {} has no entry edge; guessed that it waits at its root", number_), remarks);
    }
    return remarks;
  }

  StateOutline write_state(const Node& node) {
    StateWriter state(shared_.fsm, &node, shared_.declarations);
    StateOutline outline;
    outline.name = state_names_.at(node.guid);
    outline.guid = guid_comment(node);
    outline.transitions = transitions(node, state);
    outline.components = state.components();
    outline.remarks = as_comments(remarks_on(node));
    shared_.bytes += std::string_view("state  {} // guid \n\n").size() + outline.name.size() + outline.guid.size() +
                     outline.transitions.size() + outline.components.size() + outline.remarks.size();
    check_size(node, 0);
    if (state.has_layer()) outline.layer = LayerWriter(shared_, *node.child_layer).write();
    return outline;
  }

  void check_size(const Node& node, size_t pending) const {
    if (shared_.bytes + pending <= max_output_bytes) return;
    report_.refuse(node.entry->place,
                   fmt::format("at this `FSMNode` the output passes the limit of {} MiB", max_output_bytes >> 20),
                   "a layer is copied for each node whose `childLayerId_` names it");
  }

  Shared shared_;
  Report& report_;
  int32_t number_;
  const Layer& layer_;
  const Node& root_;
  std::map<Guid, std::string> state_names_;
  std::span<const Edge> moved_overrides_;
};

}  // namespace

LayerOutline outline_machine(const Fsm& fsm, const NameList& names, Declarations& declarations, size_t& bytes) {
  LayerOutline outline;
  if (!fsm.nodes.empty()) outline = LayerWriter({fsm, names, declarations, bytes}, fsm.nodes.front().layer).write();
  outline.heading.insert(0, as_comments(fsm.remarks));
  return outline;
}

}  // namespace ruse::relink
