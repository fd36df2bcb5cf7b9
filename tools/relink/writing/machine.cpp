#include "tools/relink/writing/machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "tools/common/files.h"
#include "tools/relink/literals.h"
#include "tools/relink/writing/state.h"

namespace ruse::relink {
namespace {

// A shared layer is copied for each node that names it, so a small file can ask for any amount.
constexpr size_t max_output_bytes = size_t{4} << 20;

std::string machine_name(std::string_view path) {
  const std::string name = tools::file_name_of(path);
  return pascal_case(name.substr(0, std::min(lower_case(name).find("_fsm_ingame"), name.find('.'))));
}

class LayerWriter {
 public:
  struct Shared {
    const Fsm& fsm;
    const NameList& names;
    Declarations& declarations;
    std::string& text;
  };

  LayerWriter(const Shared& shared, int32_t number)
      : shared_(shared),
        report_(shared.declarations.report),
        number_(number),
        layer_(shared.fsm.layers.at(number)),
        root_(*layer_.nodes[0]) {}

  void write() {
    const Node& entry = entry_node();
    std::vector<const Node*> states{&entry};
    for (const Node* node : layer_.nodes) {
      if (node != &entry && node != &root_) states.push_back(node);
    }
    Scope scope;
    for (const Node* node : states)
      state_names_[node->guid] = scope.claim(preferred_name(*node), fmt::format("Node{}", node->guid));

    const size_t start = shared_.text.size();
    if (&entry != &root_) shared_.text += as_comments(root_.remarks) + as_comments(root_.edges[0].remarks);
    write_overrides();
    for (const Node* node : states) {
      if (shared_.text.size() > start) shared_.text += '\n';
      write_state(*node);
    }
  }

  static std::string guid_comment(const Node& node) { return node.entry->find("guid_")->text; }

 private:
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
  void write_overrides() {
    const auto first_moved =
        std::ranges::find_if(layer_.overrides, [&](const Edge& edge) { return is_about_state(edge); });
    moved_overrides_ = {first_moved, layer_.overrides.end()};
    StateWriter no_state(shared_.fsm, nullptr, shared_.declarations);
    for (const Edge& edge : std::span(layer_.overrides.begin(), first_moved)) {
      shared_.text += edge_line(edge, "override ", no_state);
    }
    if (moved_overrides_.empty()) return;
    Remarks remarks;
    report_.warn(first_moved->entry->place,
                 "an override asks about time or an end; guessed that it means the current state's, and copied it and "
                 "the later ones into each state",
                 remarks);
    shared_.text += as_comments(remarks);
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

  void write_state(const Node& node) {
    std::string& text = shared_.text;
    StateWriter state(shared_.fsm, &node, shared_.declarations);
    const std::string edges = transitions(node, state);
    const std::string components = state.components();
    const bool is_empty = edges.empty() && components.empty() && !state.has_layer();
    text += fmt::format("{}state {} {} // guid {}\n{}", as_comments(remarks_on(node)), state_names_.at(node.guid),
                        is_empty ? "{}" : "{", guid_comment(node), components);
    check_size(node, 0);
    if (state.has_layer()) {
      LayerWriter inner(shared_, *node.child_layer);
      text += fmt::format("// Layer {}, whose root has guid {}.\nlayer {{\n", inner.number_, guid_comment(inner.root_));
      inner.write();
      text += "}\n";
    }
    if (!is_empty) text += edges + "}\n";
  }

  void check_size(const Node& node, size_t pending) const {
    if (shared_.text.size() + pending <= max_output_bytes) return;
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

std::string write_program(const std::deque<Fsm>& machines, const NameList& names, Report& report) {
  Declarations declarations(report);
  for (const Fsm& fsm : machines) {
    declarations.machine_names[&fsm] = declarations.top_level.claim(machine_name(fsm.path), "Imported");
    for (const Component& component : fsm.components) declarations.externs.learn(component);
  }
  const std::string& main = declarations.machine_names.at(&machines.front());
  const std::string agent = declarations.top_level.claim(main + "Agent", "");

  std::string text;
  for (const Fsm& fsm : machines) {
    if (fsm.nodes.empty()) {
      text += fmt::format("{}machine {} {{\nstate Entry {{\nwhen true -> end\n}}\n}}\n\n", as_comments(fsm.remarks),
                          declarations.machine_names.at(&fsm));
      continue;
    }
    const Node& root = fsm.nodes.front();
    text += fmt::format("{}// Layer {}, whose root has guid {}.\nmachine {} {{\n", as_comments(fsm.remarks), root.layer,
                        LayerWriter::guid_comment(root), declarations.machine_names.at(&fsm));
    LayerWriter({fsm, names, declarations, text}, root.layer).write();
    text += "}\n\n";
  }

  std::string externs = declarations.externs.declarations();
  if (!externs.empty()) externs.insert(0, "// The game implements these. The bodies stand in for it.\n");
  return fmt::format("// Imported from {}.\n\n{}\n{}\n{}agent {} {{ run {} }}\n",
                     ticked(tools::file_name_of(machines.front().path)), declarations.keys(), externs, text, agent,
                     main);
}

}  // namespace ruse::relink
