// What each key at the root of a file adds to a machine, or takes from it.
#include <fmt/format.h>

#include <algorithm>

#include "tools/relink/reading/fsm.h"

namespace ruse::relink {
namespace {

// More would nest too deeply as one expression.
constexpr size_t max_conditions = 100;

bool is_removal(std::string_view key) {
  return key == "EnableBaseTransition" || key == "EnableBaseAllTransition" || key == "EnableFalseComponent";
}

class EntryReader {
 public:
  EntryReader(Fsm& fsm, const Value& document, Report& report)
      : fsm_(fsm), document_(document), root_(document, report), report_(report) {}

  // Removals come first, since they apply to the base alone; edges last, since they may name a later node.
  void read() {
    for (const Value& entry : document_.children) {
      if (is_removal(entry.key)) remove(entry);
    }
    for (const Value& entry : document_.children) {
      if (!is_removal(entry.key)) add(entry);
    }
    for (const PendingEdge& pending : pending_) attach(pending);
  }

 private:
  enum class Origin : uint8_t { after_node, added_edge, added_override };

  struct PendingEdge {
    const Value* entry;
    Origin origin;
    Node* latest;
  };

  void add(const Value& entry) {
    const std::string& key = entry.key;
    if (key == "layerNo" || key == "layerNo_") {
      layer_ = root_.integer(entry, key);
      fsm_.layers[layer_];
    } else if (key == "FSMNode") {
      add_node(entry);
    } else if (key == "Transition") {
      if (latest_ == nullptr) report_.refuse(entry.place, "this `Transition` comes before any `FSMNode`");
      pending_.push_back({&entry, Origin::after_node, latest_});
    } else if (key == "addTransition" || key == "addAllTransition") {
      for (const Value* edge : entries_named(entry, "Transition")) {
        pending_.push_back({edge, key == "addTransition" ? Origin::added_edge : Origin::added_override, nullptr});
      }
    } else if (key == "className") {
      if (root_.text("fsmName").empty() && !root_.text(entry, key).empty())
        report_.warn(entry.place, "dropped `className`: there is no `fsmName`", fsm_.remarks);
    } else if (key != "fsmName" && key != "EditorSettings") {
      add_component(entry);
    }
  }

  std::vector<const Value*> entries_named(const Value& map, std::string_view key) {
    const Fields must_be_a_map(map, report_);
    std::vector<const Value*> found;
    for (const Value& child : map.children) {
      if (child.key == key) {
        found.push_back(&child);
      } else {
        report_.warn(child.place,
                     fmt::format("dropped {} of {}, which holds only `{}`", ticked(child.key), ticked(map.key), key),
                     fsm_.remarks);
      }
    }
    return found;
  }

  void add_node(const Value& entry) {
    const Fields fields(entry, report_);
    Node& node = fsm_.nodes.emplace_back(Node{&entry, fields.guid("guid_"), layer_});
    if (node.guid == 0) fields.refuse("guid_", "a number other than the 0 that marks an override");
    if (!fsm_.node_by_guid.emplace(node.guid, &node).second) {
      report_.refuse(fields.place("guid_"), fmt::format("a second `FSMNode` has the `guid_` {}", node.guid));
    }
    if (const int32_t child = fields.integer("childLayerId_", -1); child != -1) node.child_layer = child;
    if (const std::string_view name = fields.text("fsmName_"); !name.empty()) {
      node.call = {std::string(fields.text("fsmFolderName_")), std::string(name), fields.place("fsmName_")};
    } else {
      fields.drop("fsmFolderName_", "there is no `fsmName_`", node.remarks);
    }
    // The last is a count that cannot be relied on.
    fields.accept({"name", "nameHash_", "tailIndexOfChildNodeGuids_"});
    fields.drop_the_rest(node.remarks);
    fsm_.layers[layer_].nodes.push_back(&node);
    latest_ = &node;
  }

  void add_component(const Value& entry) {
    if (entry.kind != Value::Kind::map) {
      return report_.warn(entry.place, fmt::format("dropped {}, which is not a component", ticked(entry.key)),
                          fsm_.remarks);
    }
    const Fields fields(entry, report_);
    Component& component =
        fsm_.components.emplace_back(Component{&entry, fields.guid("guid_"), fields.guid("parentGuid_")});
    if (component.guid == 0) return;
    Component*& known = fsm_.component_by_guid[component.guid];
    if (known != nullptr && !known->removed) {
      report_.refuse(fields.place("guid_"), fmt::format("{} has the `guid_` {}, and so has an earlier {}",
                                                        ticked(entry.key), component.guid, ticked(known->entry->key)));
    }
    known = &component;
  }

  // ---- Edges

  Edge read_edge(const Value& entry) {
    const Fields fields(entry, report_);
    Edge edge{.entry = &entry, .target = fields.guid("fromNodeGuid_")};
    if (fields.boolean("isEndTransition_")) edge.destination = Destination::end;
    if (fields.boolean("isFailedTransition_")) edge.destination = Destination::fail;
    for (const Value& item : fields.list("conditionGuids_")) {
      edge.conditions.push_back(fields.guid(item.element(), "conditionGuids_"));
    }
    const size_t listed = edge.conditions.size();
    if (const Guid extra = fields.guid("conditionGuid_"); extra != 0) edge.conditions.push_back(extra);
    if (edge.conditions.size() > max_conditions) {
      report_.refuse(fields.place("conditionGuids_"),
                     fmt::format("`conditionGuids_` lists more than {} conditions", max_conditions));
    }
    read_operators(fields, listed, edge);
    fields.accept({"toNodeGuid_"});
    fields.drop_the_rest(edge.remarks);
    return edge;
  }

  void read_operators(const Fields& fields, size_t listed, Edge& edge) {
    for (const Value& item : fields.list("params_")) {
      const Fields parameter(item.element(), "params_", report_);
      edge.operators.push_back({parameter.boolean("isAndCondition_"), parameter.integer("priority_")});
      parameter.drop_the_rest(edge.remarks);
    }
    const size_t given = edge.operators.size();
    const size_t needed = edge.conditions.empty() ? 0 : edge.conditions.size() - 1;
    if (given == needed) return;
    if (given != 0 && given + 1 != listed) {
      report_.refuse(
          fields.place("params_"),
          fmt::format("`params_` must hold one operator fewer than the {} of `conditionGuids_`, but holds {}", listed,
                      given));
    }
    edge.operators.resize(needed, {true, INT32_MAX});
    report_.warn(edge.entry->place, "`params_` has no operator for a condition of this edge; guessed `and`",
                 edge.remarks);
  }

  Node& node_named(const Fields& fields, std::string_view key) {
    const auto found = fsm_.node_by_guid.find(fields.guid(key));
    if (found == fsm_.node_by_guid.end()) fields.refuse(key, "the guid of a node");
    return *found->second;
  }

  void attach(const PendingEdge& pending) {
    Edge edge = read_edge(*pending.entry);
    const Fields fields(*pending.entry, report_);
    const bool is_override = fields.guid("toNodeGuid_") == 0;
    // A patch may outlive the node of the base that it was made for.
    const std::string_view anchor = is_override ? "fromNodeGuid_" : "toNodeGuid_";
    if (pending.origin != Origin::after_node && !fsm_.node_by_guid.contains(fields.guid(anchor))) {
      return report_.warn(fields.place(anchor),
                          fmt::format("dropped an added edge: its `{}` {} names no node", anchor, fields.guid(anchor)),
                          fsm_.remarks);
    }
    if (is_override) {
      const Node& in_layer = pending.latest != nullptr ? *pending.latest : node_named(fields, "fromNodeGuid_");
      return fsm_.layers[in_layer.layer].overrides.push_back(std::move(edge));
    }
    Node& source = node_named(fields, "toNodeGuid_");
    if (pending.origin == Origin::added_override) return fsm_.layers[source.layer].overrides.push_back(std::move(edge));
    if (pending.origin == Origin::after_node && &source != pending.latest) {
      report_.warn(fields.place("toNodeGuid_"),
                   fmt::format("this edge follows node {}, but was given to node {}, which its `toNodeGuid_` names",
                               pending.latest->guid, source.guid),
                   edge.remarks);
    }
    source.edges.push_back(std::move(edge));
  }

  // ---- Patches that remove

  void remove(const Value& entry) {
    if (entry.key == "EnableFalseComponent") return remove_component(entry);
    for (const Value* patch : entries_named(entry, "EnableFalseTransition")) {
      const bool removed = entry.key == "EnableBaseTransition" ? remove_edges(*patch) : remove_overrides(*patch);
      if (!removed)
        report_.warn(patch->place, fmt::format("dropped an `{}` that matches no edge of the base", entry.key),
                     fsm_.remarks);
    }
  }

  static bool erase_edges_to(std::vector<Edge>& edges, Guid target) {
    return std::erase_if(edges, [&](const Edge& edge) { return edge.target == target; }) > 0;
  }

  bool remove_edges(const Value& patch) {
    const Fields fields(patch, report_);
    const auto source = fsm_.node_by_guid.find(fields.guid("ToGuid"));
    const Guid target = fields.guid("FromGuid");
    fields.drop_the_rest(fsm_.remarks);
    return source != fsm_.node_by_guid.end() && erase_edges_to(source->second->edges, target);
  }

  bool remove_overrides(const Value& patch) {
    const Guid target = root_.guid(patch, patch.key);
    bool removed = false;
    for (auto& [number, layer] : fsm_.layers) removed = erase_edges_to(layer.overrides, target) || removed;
    return removed;
  }

  void remove_component(const Value& entry) {
    const Guid guid = root_.guid(entry, entry.key);
    if (const auto found = fsm_.component_by_guid.find(guid); found != fsm_.component_by_guid.end()) {
      found->second->removed = true;
    } else {
      report_.warn(entry.place, fmt::format("dropped an `EnableFalseComponent`: the base has no component {}", guid),
                   fsm_.remarks);
    }
  }

  Fsm& fsm_;
  const Value& document_;
  Fields root_;
  Report& report_;
  int32_t layer_ = 0;
  Node* latest_ = nullptr;
  std::vector<PendingEdge> pending_;
};

}  // namespace

std::optional<FileName> base_of(const Value& document, Report& report) {
  const Fields root(document, report);
  if (root.text("fsmName").empty()) return std::nullopt;
  return FileName{std::string(root.text("className")), std::string(root.text("fsmName")), root.place("fsmName")};
}

void add_document(Fsm& fsm, const Value& document, Report& report) {
  // A condition stays one when a patch removes its edge, or it would turn into an action of its parent.
  mark_conditions(fsm);
  EntryReader(fsm, document, report).read();
}

}  // namespace ruse::relink
