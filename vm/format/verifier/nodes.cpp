// Works out the bytes that each node can touch, which agents are then held to, and bounds a walk over it.
#include "vm/core/arithmetic.h"
#include "vm/core/context.h"
#include "vm/format/verifier/verification.h"

namespace ruse::vm {
namespace {

class NodeVerifier {
 public:
  NodeVerifier(Verification& verification, const NodeInfo& node)
      : v(verification), node_(node), index_(static_cast<uint32_t>(&node - v.tables.nodes.data())) {}

  bool run() {
    RUSE_REQUIRE(v, node_.kind <= NodeKind::top_level, "no such kind");
    RUSE_REQUIRE(v, v.is_string(node_.name), "no such string");
    RUSE_REQUIRE(v, v.is_position(node_.position), "no such position");
    if (!fields() || !states() || !queue() || !record() || !abort_entry()) return false;
    // A behaviour's whole frame is cleared when it restarts.
    if (is_behaviour(node_.kind)) touch(0, node_.frame_size);
    end_ = maximum<uint64_t>(end_, node_.frame_size);
    RUSE_REQUIRE(v, end_ <= max_agent_size, "it is too large");
    RUSE_REQUIRE(v, depth_ < max_node_depth, "it is nested too deeply");
    RUSE_REQUIRE(v, length_ <= max_walk_length, "too much can run in it at once");
    v.node_traversals[index_] = {depth_ + 1, static_cast<uint32_t>(length_)};
    v.node_extents[index_] = {static_cast<uint32_t>(start_), static_cast<uint32_t>(end_), alignment_};
    return true;
  }

 private:
  void touch(uint64_t offset, uint64_t size) {
    if (size != 0) start_ = minimum(start_, offset);
    end_ = maximum(end_, offset + size);
  }

  bool align(uint32_t offset, uint32_t alignment) {
    RUSE_REQUIRE(v, offset % alignment == 0, "a part is not aligned");
    alignment_ = maximum(alignment_, alignment);
    return true;
  }

  bool fields() {
    RUSE_REQUIRE(v, v.tables.fields.holds(node_.fields), "no such fields");
    if (!v.spend(node_.fields.count)) return false;
    for (const FieldInfo& field : v.tables.fields[node_.fields]) {
      const TypeInfo& type = v.tables.types[field.type];
      touch(field.offset, uint64_t{type.size} * field.repeat);
      length_ += minimum<uint64_t>(uint64_t{v.type_traversals[field.type].length} * field.repeat, UINT32_MAX);
      if (field.role == FieldRole::argument && !align(field.offset, type.alignment)) return false;
    }
    return true;
  }

  bool states() {
    RUSE_REQUIRE(v, node_.state_size == 1 || node_.state_size == 2 || node_.state_size == 4, "no such size of state");
    touch(node_.state_offset, node_.state_size);
    RUSE_REQUIRE(v, node_.states.count != 0 && v.tables.states.holds(node_.states), "no such states");
    RUSE_REQUIRE(v, node_.restart_state == no_index || node_.restart_state < node_.states.count,
                 "no such state to restart in");
    uint64_t longest = 0;
    for (const StateInfo& state : v.tables.states[node_.states]) {
      if (!v.spend(uint64_t{state.children.count} + 1)) return false;
      uint64_t length = 0;
      for (const ChildInfo& each : v.tables.children[state.children]) {
        if (!child(each)) return false;
        length += v.node_traversals[each.node].length;
      }
      longest = maximum(longest, length);
    }
    length_ += longest;
    return true;
  }

  bool child(const ChildInfo& child) {
    RUSE_REQUIRE(v, child.node < index_, "a child is not an earlier node");
    const Extent& extent = v.node_extents[child.node];
    touch(uint64_t{child.offset} + extent.start, extent.end - extent.start);
    depth_ = maximum(depth_, v.node_traversals[child.node].depth);
    return align(child.offset, extent.alignment);
  }

  bool queue() {
    const QueueInfo& queue = node_.queue;
    RUSE_REQUIRE(v, v.lists(queue.steps, v.tables.strings.size()), "no such steps");
    RUSE_REQUIRE(v, queue.capacity <= UINT8_MAX, "its queue is too long");
    if (queue.capacity == 0) return true;
    touch(queue.head_offset, 1);
    touch(queue.count_offset, 1);
    touch(queue.tags_offset, queue.capacity);
    return true;
  }

  bool record() {
    if (node_.kind != NodeKind::extern_action && node_.extern_index == no_index) return true;
    const View<ExternInfo>& externs = v.tables.externs;
    RUSE_REQUIRE(v, node_.extern_index < externs.size() && externs[node_.extern_index].kind == ExternKind::action,
                 "no such extern action");
    const TypeInfo& arguments = v.tables.types[externs[node_.extern_index].arguments_type];
    touch(node_.record_offset, action_record_size);
    touch(0, arguments.size);
    return align(0, arguments.alignment);
  }

  bool abort_entry() {
    if (node_.abort_entry == no_index) return true;
    RUSE_REQUIRE(v, node_.abort_entry < v.image.entries.size(), "no such entry");
    const FunctionInfo& function = v.function_of_entry(node_.abort_entry);
    const uint32_t start = minimum(function.frame_start, function.frame_size);
    touch(start, function.frame_size - start);
    return align(0, function.frame_alignment);
  }

  Verification& v;
  const NodeInfo& node_;
  uint32_t index_;
  uint64_t start_ = UINT64_MAX, end_ = 0;
  uint32_t alignment_ = 1;
  uint32_t depth_ = 0;
  uint64_t length_ = 1;
};

bool verify_state(Verification& v, const StateInfo& state) {
  RUSE_REQUIRE(v, v.is_string(state.text), "no such string");
  RUSE_REQUIRE(v, v.is_position(state.position), "no such position");
  RUSE_REQUIRE(v, v.tables.children.holds(state.children), "no such children");
  return true;
}

bool verify_child(Verification& v, const ChildInfo& child) {
  RUSE_REQUIRE(v, child.node < v.tables.nodes.size(), "no such node");
  return true;
}

bool verify_node(Verification& v, const NodeInfo& node) { return NodeVerifier(v, node).run(); }

bool verify_stack(Verification& v, const StackInfo& stack) {
  const View<NodeInfo>& nodes = v.tables.nodes;
  RUSE_REQUIRE(v, stack.node < nodes.size() && nodes[stack.node].kind == NodeKind::stack, "no such node");
  RUSE_REQUIRE(v, v.lists(stack.behaviours, v.tables.strings.size()), "no such behaviours");
  RUSE_REQUIRE(v, nodes[stack.node].states.count == 1 + 2 * stack.behaviours.count,
               "it does not have two states for each behaviour");
  return true;
}

}  // namespace

bool verify_nodes(Verification& v) {
  const Tables<View>& tables = v.tables;
  return v.allocate(v.node_traversals, tables.nodes.size()) && v.allocate(v.node_extents, tables.nodes.size()) &&
         v.each("state", tables.states, verify_state) && v.each("child", tables.children, verify_child) &&
         v.each("node", tables.nodes, verify_node) && v.each("stack", tables.stacks, verify_stack);
}

}  // namespace ruse::vm
