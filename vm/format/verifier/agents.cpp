// Whatever runs for an agent, or for a test, stays inside its bytes and uses only the keys and lanes that it has.
#include <initializer_list>

#include "vm/core/context.h"
#include "vm/format/verifier/verification.h"

namespace ruse::vm {
namespace {

// A set of rows that is emptied by a change of `mark`, and remembers the order in which they were added.
struct RowSet {
  uint32_t* marks = nullptr;
  uint32_t* rows = nullptr;
  uint32_t count = 0;
  uint32_t mark = 0;

  bool allocate(Verification& v, uint32_t size) { return v.allocate(marks, size) && v.allocate(rows, size); }
  void clear() {
    ++mark;
    count = 0;
  }
  [[nodiscard]] bool has(uint32_t row) const { return marks[row] == mark; }
  void add(uint32_t row) {
    if (has(row)) return;
    marks[row] = mark;
    rows[count++] = row;
  }
};

class AgentVerifier {
 public:
  explicit AgentVerifier(Verification& verification) : v(verification), tables_(v.tables) {}

  bool run() {
    if (!keys_.allocate(v, tables_.keys.size()) || !lanes_.allocate(v, tables_.lanes.size()) ||
        !nodes_.allocate(v, tables_.nodes.size()) || !functions_.allocate(v, v.image.functions.size())) {
      return false;
    }
    if (!v.each("agent", tables_.agents, [&](Verification&, const AgentInfo& row) { return agent(row); })) return false;

    // Tests are all alike, so what they share is checked once.
    start(agent_header_size);
    is_test_ = true;
    if (!v.each("test", tables_.tests, [&](Verification&, const TestInfo& row) { return test(row); })) return false;

    v.enter(nullptr, 0);
    start(agent_header_size);
    is_test_ = false;
    return entry(tables_.program.initialise_team_entry) && follow_calls();
  }

 private:
  void start(uint32_t size) {
    for (RowSet* set : {&keys_, &lanes_, &nodes_, &functions_}) set->clear();
    size_ = size;
    followed_ = 0;
  }

  bool test(const TestInfo& test) {
    RUSE_REQUIRE(v, v.is_string(test.name), "no such string");
    RUSE_REQUIRE(v, v.is_position(test.position), "no such position");
    RUSE_REQUIRE(v, test.rate != 0, "its rate is zero");
    return entry(test.entry) && follow_calls();
  }

  bool agent(const AgentInfo& agent) {
    RUSE_REQUIRE(v, v.is_string(agent.name), "no such string");
    RUSE_REQUIRE(v, v.is_position(agent.position), "no such position");
    RUSE_REQUIRE(v, agent.size >= agent_header_size && agent.size <= max_agent_size && agent.size % 8 == 0,
                 "no agent can be of its size");
    RUSE_REQUIRE(v, v.lists(agent.events, tables_.events.size()), "no such events");
    start(agent.size);
    for (const uint32_t each : entries_of(agent).rows) {
      if (!entry(each)) return false;
    }
    return keys(agent) && lanes(agent) && stacks(agent) && follow_children() && follow_calls();
  }

  bool keys(const AgentInfo& agent) {
    RUSE_REQUIRE(v, tables_.carried_keys.holds(agent.keys), "no such keys");
    if (!v.spend(agent.keys.count)) return false;
    for (const CarriedKey& carried : tables_.carried_keys[agent.keys]) {
      RUSE_REQUIRE(v, carried.key < tables_.keys.size(), "no such key");
      RUSE_REQUIRE(v, !keys_.has(carried.key), "it carries a key twice");
      keys_.add(carried.key);
      const KeyInfo& key = tables_.keys[carried.key];
      if (!lies_in_agent(key.kind)) continue;
      const TypeInfo& type = tables_.types[key.type];
      RUSE_REQUIRE(v, holds(carried.offset, uint64_t{carried.offset} + type.size), "a key lies outside it");
      RUSE_REQUIRE(v, carried.offset % type.alignment == 0, "a key is not aligned");
    }
    return true;
  }

  bool lanes(const AgentInfo& agent) {
    RUSE_REQUIRE(v, v.lists(agent.lanes, tables_.lanes.size()), "no such lanes");
    for (const uint32_t lane : tables_.indices[agent.lanes]) {
      RUSE_REQUIRE(v, keys_.has(tables_.lanes[lane].key), "it does not carry a lane's sense");
      lanes_.add(lane);
    }
    return true;
  }

  bool stacks(const AgentInfo& agent) {
    RUSE_REQUIRE(v, tables_.stacks.holds(agent.stacks), "no such stacks");
    if (!v.spend(agent.stacks.count)) return false;
    uint64_t length = 0;
    for (const StackInfo& stack : tables_.stacks[agent.stacks]) {
      const Extent& extent = v.node_extents[stack.node];
      RUSE_REQUIRE(v, holds(extent.start, extent.end), "a stack lies outside it");
      length += v.node_traversals[stack.node].length;
      nodes_.add(stack.node);
    }
    RUSE_REQUIRE(v, length <= max_walk_length, "too much can run in it at once");
    return true;
  }

  [[nodiscard]] bool holds(uint32_t start, uint64_t end) const { return start >= agent_header_size && end <= size_; }

  bool entry(uint32_t index) {
    RUSE_REQUIRE(v, index < v.image.entries.size(), "no such entry");
    const FunctionInfo& function = v.function_of_entry(index);
    RUSE_REQUIRE(v, holds(function.frame_start, function.frame_size), "an entry's frame lies outside it");
    functions_.add(v.image.entries[index].function);
    return true;
  }

  bool follow_children() {
    for (uint32_t i = 0; i < nodes_.count; ++i) {
      const NodeInfo& node = tables_.nodes[nodes_.rows[i]];
      if (node.abort_entry != no_index) functions_.add(v.image.entries[node.abort_entry].function);
      for (const StateInfo& state : tables_.states[node.states]) {
        if (!v.spend(uint64_t{state.children.count} + 1)) return false;
        for (const ChildInfo& child : tables_.children[state.children]) nodes_.add(child.node);
      }
    }
    return true;
  }

  bool follow_calls() {
    while (followed_ < functions_.count) {
      const uint32_t function = functions_.rows[followed_++];
      const View<Need> needs{v.needs + v.first_needs[function], v.first_needs[function + 1] - v.first_needs[function]};
      if (!v.spend(needs.size())) return false;
      for (const Need need : needs) {
        if (need.kind == Need::function) functions_.add(need.index);
        RUSE_REQUIRE(v, need.kind != Need::key || keys_.has(need.index), "its code uses a key that it lacks");
        RUSE_REQUIRE(v, need.kind != Need::lane || lanes_.has(need.index), "its code uses a lane that it lacks");
        RUSE_REQUIRE(v, need.kind != Need::test_runner || is_test_, "code that is not a test's has a test step");
      }
    }
    return true;
  }

  Verification& v;
  const Tables<View>& tables_;
  RowSet keys_, lanes_, nodes_, functions_;
  uint32_t size_ = 0;
  uint32_t followed_ = 0;
  bool is_test_ = false;
};

}  // namespace

bool verify_agents(Verification& v) { return AgentVerifier(v).run(); }

}  // namespace ruse::vm
