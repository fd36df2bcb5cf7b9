#include "compiler/lower/program/agents.h"

#include <algorithm>

#include "compiler/lower/code/children.h"
#include "compiler/lower/program/functions.h"
#include "compiler/lower/program/stacks.h"
#include "compiler/lower/tables/limit.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

void initialise_key(Code& code, const model::Key* key, const model::Expression* value) {
  if (value == nullptr || std::holds_alternative<model::Empty>(value->node)) return;
  Value place = key_place(code, key);
  if (place.at.space == ir::Space::sense) place.at.space = ir::Space::key;
  code.at(value->span);
  code.put_unmetered(place, evaluate(code, *value));
  code.release_locals(0);
}

// An agent's layout so far.
struct AgentLayout {
  FrameAllocator allocator;
  std::vector<vm::CarriedKey> keys;
  bool holds_entities = false;
};

// The members of a family have the keys that their code uses at the same offsets. After those, each has the keys that
// it only gives a starting value.
class FamilyBuilder {
 public:
  FamilyBuilder(Unit& unit, const Family& family, DependencyFinder& finder)
      : unit_(unit), family_(family), stacks_(lower_stacks(unit, member(0))) {
    lower_callees(unit_);
    dependencies_ = finder.find(stacks_.functions);
  }

  void build() {
    for (const uint32_t row : dependencies_.externs) unit_.tables.externs[row].used = 1;
    for (const uint32_t row : dependencies_.spawns) unit_.tables.spawns[row].used = 1;
    for (const uint32_t row : dependencies_.destroys) unit_.tables.destroys[row].used = 1;
    const std::set<uint32_t> events = find_events({stacks_.nodes.begin(), stacks_.nodes.end()});
    stacks_.info.events = unit_.catalogue.indices({events.begin(), events.end()});
    stacks_.info.lanes = unit_.catalogue.indices({dependencies_.lanes.begin(), dependencies_.lanes.end()});

    if (unit_.options.as_version_1) dependencies_.keys.merge(keys_given_by(member(0)));
    AgentLayout common{stacks_.allocator};
    lay_out_keys(common, dependencies_.keys);
    if (family_.size() > 1) build_common_initialiser(common);
    for (size_t number = 0; number < family_.size(); ++number)
      unit_.tables.agents[family_[number]] = describe(member(number), common);
  }

 private:
  [[nodiscard]] const model::Agent& member(size_t number) const { return *unit_.program.agents[family_[number]]; }

  [[nodiscard]] std::set<uint32_t> keys_given_by(const model::Agent& agent) const {
    std::set<uint32_t> rows;
    for (const auto& [key, value] : agent.starting_values) rows.insert(unit_.key(key));
    return rows;
  }

  // Null for a timer.
  [[nodiscard]] const model::Key* key_in(uint32_t row) const {
    return row < unit_.program.keys.size() ? unit_.program.keys[row] : nullptr;
  }

  void lay_out_keys(AgentLayout& agent_layout, const std::set<uint32_t>& rows) {
    const auto first = std::ssize(agent_layout.keys);
    for (const uint32_t row : rows) agent_layout.keys.push_back({row});
    for (uint32_t alignment = 8; alignment >= 1; alignment /= 2) {
      for (vm::CarriedKey& carried : std::span(agent_layout.keys).subspan(first)) {
        const model::Key* key = key_in(carried.key);
        const Layout& layout = key != nullptr ? unit_.layouts.of(key->type) : unit_.layouts.time();
        if (layout.alignment != alignment || !vm::lies_in_agent(unit_.tables.keys[carried.key].kind)) continue;
        carried.offset = agent_layout.allocator.allocate(layout.size, alignment);
        agent_layout.holds_entities |= layout.holds_entities;
      }
    }
    std::ranges::sort(agent_layout.keys, {}, &vm::CarriedKey::key);
  }

  vm::Range list_keys(const std::vector<vm::CarriedKey>& keys) {
    const bool are_common = keys.size() == dependencies_.keys.size();
    if (are_common && common_keys_) return *common_keys_;
    const vm::Range range = range_at_end(unit_.tables.carried_keys, keys.size());
    for (const vm::CarriedKey& carried : keys) {
      unit_.tables.carried_keys.push_back(carried);
      unit_.tables.key_uses.push_back((dependencies_.assigned_keys.contains(carried.key) ? vm::KeyUse::assigned : 0) |
                                      (dependencies_.watched_keys.contains(carried.key) ? vm::KeyUse::watched : 0));
    }
    if (are_common) common_keys_ = range;
    return range;
  }

  vm::AgentInfo describe(const model::Agent& agent, AgentLayout agent_layout) {
    std::set<uint32_t> own_keys = keys_given_by(agent);
    std::erase_if(own_keys, [&](uint32_t row) { return dependencies_.keys.contains(row); });
    lay_out_keys(agent_layout, own_keys);
    if (agent_layout.allocator.is_over_limit()) {
      throw OverLimit{agent.span, "`" + agent.name + "` needs more than the limit of 1 MiB for an agent",
                      "use smaller lists and maps"};
    }
    vm::AgentInfo info = stacks_.info;
    info.name = unit_.catalogue.string(agent.full_name);
    info.position = unit_.catalogue.position(agent.span);
    info.size = static_cast<uint32_t>(align_up(agent_layout.allocator.end(), 8));
    info.keys = list_keys(agent_layout.keys);
    info.holds_entities |= agent_layout.holds_entities ? 1 : 0;
    build_initialiser(agent, agent_layout, info);
    return info;
  }

  void start_with_default(Code& code, uint32_t row) const {
    if (const model::Key* key = key_in(row); key == nullptr) {
      code.store(Width::i64, {ir::Space::key, row}, ir::i64(vm::never_started));
    } else if (vm::lies_in_agent(key->kind)) {
      initialise_key(code, key, key->initial);
    }
  }

  void ready_stacks(Code& code) const {
    for (Node* stack : stacks_.nodes) store_state(code, {stack}, starting_state(0));
  }

  // defaults():
  //   each key that no member gives a value = its default
  //   each stack.state = the start of its first behaviour
  //
  // The family shares this function, so that a member's own code grows only with what can differ.
  void build_common_initialiser(const AgentLayout& common) {
    common_defaults_ = dependencies_.keys;
    for (size_t number = 0; number < family_.size(); ++number) {
      for (const uint32_t row : keys_given_by(member(number))) common_defaults_.erase(row);
    }
    Frame frame(unit_);
    Code& code = frame.add_function(member(0).name + ".defaults", member(0).span, nullptr);
    code.function.cold = true;
    for (const uint32_t row : common_defaults_) start_with_default(code, row);
    ready_stacks(code);
    code.ret();
    common_initialiser_ = code.index;
    frame.finish(static_cast<uint32_t>(align_up(common.allocator.end(), 8)));
  }

  // initialise():
  //   each key = <the type's starting value>, or its default; a timer = never started
  //   defaults(), in a family; or else each stack.state = the start of its first behaviour
  void build_initialiser(const model::Agent& agent, const AgentLayout& agent_layout, vm::AgentInfo& info) {
    Frame frame(unit_);
    Code& code = frame.add_function(agent.name + ".initialise", agent.span, nullptr);
    code.function.cold = true;
    info.initialise_entry = unit_.add_entry(code.index);
    std::unordered_map<uint32_t, model::KeyValue> given;
    for (const model::KeyValue& start : agent.starting_values) given.emplace(unit_.key(start.key), start);
    for (const vm::CarriedKey& carried : agent_layout.keys) {
      const auto found = given.find(carried.key);
      if (found == given.end()) {
        if (!common_defaults_.contains(carried.key)) start_with_default(code, carried.key);
        continue;
      }
      const auto [key, value] = found->second;
      if (key->kind == vm::KeyKind::shared) {
        info.starts_shared_keys = 1;
        // The agent's own bytes start as zero, but the team's may hold an earlier value.
        const Value place = key_place(code, key);
        code.zero(place.at, place.layout->size);
      }
      initialise_key(code, key, value);
    }
    if (common_initialiser_) {
      code.call(*common_initialiser_, {}, ir::Type::none);
    } else {
      ready_stacks(code);
    }
    code.ret();
    frame.finish(info.size);
  }

  Unit& unit_;
  const Family& family_;
  Stacks stacks_;
  Dependencies dependencies_;
  std::optional<vm::Range> common_keys_;
  std::optional<uint32_t> common_initialiser_;
  std::set<uint32_t> common_defaults_;  // the keys that it starts
};

}  // namespace

void lower_family(Unit& unit, const Family& family, DependencyFinder& finder) {
  FamilyBuilder(unit, family, finder).build();
}

// team.initialise():
//   each shared key = <its default>
void lower_team(Unit& unit) {
  Frame frame(unit);
  Code& code = frame.add_function("team.initialise", {}, nullptr);
  code.function.cold = true;
  for (const model::Key* key : unit.program.keys) {
    if (key->kind == vm::KeyKind::shared) initialise_key(code, key, key->initial);
  }
  code.ret();
  unit.tables.program.initialise_team_entry = unit.add_entry(code.index);
  frame.finish();
}

}  // namespace ruse::lower
