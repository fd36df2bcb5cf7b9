#include "compiler/lower/program/agents.h"

#include <algorithm>

#include "compiler/lower/bodies/body.h"
#include "compiler/lower/program/functions.h"
#include "compiler/lower/tables/limit.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

constexpr uint32_t starting_state(size_t behaviour) { return 1 + 2 * static_cast<uint32_t>(behaviour); }
constexpr uint32_t running_state(size_t behaviour) { return starting_state(behaviour) + 1; }

void initialise_key(Code& code, const model::Key* key, const model::Expression* value) {
  if (value == nullptr || std::holds_alternative<model::Empty>(value->node)) return;
  Value place = key_place(code, key);
  if (place.at.space == ir::Space::sense) place.at.space = ir::Space::key;
  code.at(value->span);
  code.put_unmetered(place, evaluate(code, *value));
  code.release_locals(0);
}

class AgentBuilder {
 public:
  AgentBuilder(Unit& unit, const model::Agent& agent) : unit_(unit), agent_(agent), room_(vm::agent_header_size) {
    info_.name = unit.catalogue.string(agent.full_name);
    info_.position = unit.catalogue.position(agent.span);
    info_.stacks = range_at_end(unit.tables.stacks, agent.stacks.size());
  }

  void build(NeedFinder& finder) {
    const std::vector<uint32_t> functions = build_stacks();
    lower_callees(unit_);
    Needs needs = finder.find(functions);
    for (const auto& [key, value] : agent_.starting_values) needs.keys.insert(unit_.key(key));
    for (const uint32_t row : needs.externs) unit_.tables.externs[row].used = 1;
    for (const uint32_t row : needs.spawns) unit_.tables.spawns[row].used = 1;
    for (const uint32_t row : needs.destroys) unit_.tables.destroys[row].used = 1;
    place_keys(needs.keys);
    for (const uint32_t row : needs.keys)
      unit_.tables.assigned_keys.push_back(needs.assigned_keys.contains(row) ? 1 : 0);
    const std::set<uint32_t> events = find_events({stacks_.begin(), stacks_.end()});
    info_.events = unit_.catalogue.indices({events.begin(), events.end()});
    info_.lanes = unit_.catalogue.indices({needs.lanes.begin(), needs.lanes.end()});
    build_initialiser(needs);
    unit_.tables.agents.push_back(info_);
  }

 private:
  Code& add_entry(Frame& frame, const char* job, uint32_t& entry) {
    Code& code = frame.add_function(agent_.name + "." + job, agent_.span, nullptr);
    code.function.cold = &entry != &info_.walk_entry;
    entry = unit_.add_entry(code.index);
    return code;
  }

  void add_stack(Frame& frame, const std::vector<const model::Step*>& steps) {
    Node& stack = *stacks_.emplace_back(&frame.add_node(vm::NodeKind::stack, agent_.name, agent_.span, nullptr));
    stack.full_name = agent_.full_name;
    stack.restart_state = start_state;
    stack.states.resize(1);
    for (const model::Step* step : steps) {
      stack.add_state({});
      stack.add_state({.children = {{&build_step_holder(frame, vm::NodeKind::top_level, *step, &stack)}}});
    }
    build_abort(frame, stack);
  }

  // For each stack that is in `state_of(i)`, runs `call(behaviour i)`, and tells the game if that ends it.
  template <class Call>
  void for_each_stack(Code& code, uint32_t (*state_of)(size_t), Call call) {
    for (size_t line = 0; line < stacks_.size(); ++line) {
      Node& stack = *stacks_[line];
      const BlockId next = code.new_block();
      const Operand state = load_state(code, {&stack});
      for (size_t number = 0; number < agent_.stacks[line].size(); ++number) {
        code.when(code.is(state, state_of(number)), [&] {
          const Operand status = call(stack, running_state(number), stack.states[running_state(number)].children[0]);
          code.jump_unless(code.compute(Op::less, status, operand(Status::running)), next);
          store_state(code, {&stack}, ended_state);
          code.service(vm::Service::stack_ended, info_.stacks.first + static_cast<uint32_t>(line),
                       code.plus(status, static_cast<int32_t>(number) * 4), {});
          code.jump(next);
        });
      }
      code.continue_at(next);
    }
  }

  // Returns the functions of the entries.
  std::vector<uint32_t> build_stacks() {
    Frame frame(unit_);
    for (const auto& steps : agent_.stacks) add_stack(frame, steps);
    const Operand not_held = ir::i32(0);

    Code& start = add_entry(frame, "start", info_.start_entry);
    for_each_stack(start, starting_state, [&](Node& stack, uint32_t running, const Child& behaviour) {
      store_state(start, {&stack}, running);
      store_state(start, behaviour, start_state);
      return call_run(start, behaviour, ir::i32(start_state), not_held);
    });
    start.leave();
    Code& walk = add_entry(frame, "walk", info_.walk_entry);
    for_each_stack(walk, running_state, [&](Node&, uint32_t, const Child& behaviour) {
      return call_run(walk, behaviour, load_state(walk, behaviour), not_held);
    });
    walk.leave();
    Code& event = add_entry(frame, "event", info_.event_entry);
    const Operand number = event.parameter(ir::Type::i32);
    for_each_stack(event, running_state, [&](Node&, uint32_t, const Child& behaviour) {
      return call_event(event, behaviour, number, not_held);
    });
    event.trace({.kind = vm::TraceKind::settled, .span = agent_.span, .argument = ir::i32(0)});
    event.leave();
    Code& sweep = add_entry(frame, "sweep", info_.sweep_entry);
    if (std::ranges::any_of(stacks_, &Node::sweeps))
      sweep.call(event.index, {ir::i32(unit_.sweep_event())}, ir::Type::none);
    sweep.leave();
    Code& abort = add_entry(frame, "abort", info_.abort_entry);
    const Operand outcome = abort.parameter(ir::Type::i32);
    for (Node* stack : stacks_) call_abort(abort, {stack}, outcome);
    abort.leave();

    frame.finish(stacks_, room_);
    for (size_t line = 0; line < stacks_.size(); ++line) {
      std::vector<uint32_t> names;
      for (const model::Step* step : agent_.stacks[line]) {
        names.push_back(unit_.catalogue.string(step->behaviour != nullptr ? step->behaviour->full_declared_name
                                                                          : unit_.catalogue.quote(step->text)));
      }
      unit_.tables.stacks.push_back({stacks_[line]->row, unit_.catalogue.indices(names)});
      info_.holds_entities |= stacks_[line]->holds_entities ? 1 : 0;
    }
    return {start.index, walk.index, event.index, abort.index};
  }

  [[nodiscard]] const Layout& layout_of_key(uint32_t row) const {
    const std::vector<const model::Key*>& declared = unit_.program.keys;
    return row < declared.size() ? unit_.layouts.of(declared[row]->type) : unit_.layouts.time();
  }

  void place_keys(const std::set<uint32_t>& rows) {
    std::vector<vm::CarriedKey> carried;
    carried.reserve(rows.size());
    for (const uint32_t row : rows) carried.push_back({row});
    for (uint32_t alignment = 8; alignment >= 1; alignment /= 2) {
      for (vm::CarriedKey& key : carried) {
        const Layout& layout = layout_of_key(key.key);
        const vm::KeyKind kind = unit_.tables.keys[key.key].kind;
        if (layout.alignment != alignment || kind == vm::KeyKind::shared || kind == vm::KeyKind::world) continue;
        key.offset = room_.take(layout.size, alignment);
        info_.holds_entities |= layout.holds_entities ? 1 : 0;
      }
    }
    if (room_.is_over_limit()) {
      throw OverLimit{agent_.span, "`" + agent_.name + "` needs more than the limit of 1 MiB for an agent",
                      "use smaller lists and maps"};
    }
    info_.size = static_cast<uint32_t>(align_up(room_.end(), 8));
    info_.keys = range_at_end(unit_.tables.carried_keys, carried.size());
    unit_.tables.carried_keys.insert(unit_.tables.carried_keys.end(), carried.begin(), carried.end());
  }

  // It depends on what the agent has turned out to need.
  void build_initialiser(const Needs& needs) {
    Frame frame(unit_);
    Code& initialise = add_entry(frame, "initialise", info_.initialise_entry);
    std::unordered_map<const model::Key*, const model::Expression*> starting;
    for (const auto& [key, value] : agent_.starting_values) starting.emplace(key, value);
    for (const uint32_t row : needs.keys) {
      if (row >= unit_.program.keys.size()) {
        initialise.store(Width::i64, {ir::Space::key, row}, ir::i64(vm::never_started));
      } else if (const model::Key* key = unit_.program.keys[row]; key->kind != vm::KeyKind::shared) {
        if (key->kind == vm::KeyKind::world) continue;
        initialise_key(initialise, key, starting.try_emplace(key, key->initial).first->second);
      } else if (const auto given = starting.find(key); given != starting.end()) {
        info_.starts_shared_keys = 1;
        // Unlike the agent's own bytes, these are not zero so far.
        const Value place = key_place(initialise, key);
        initialise.zero(place.at, place.layout->size);
        initialise_key(initialise, key, given->second);
      }
    }
    for (Node* stack : stacks_) store_state(initialise, {stack}, starting_state(0));
    initialise.leave();
    frame.finish(info_.size);
  }

  Unit& unit_;
  const model::Agent& agent_;
  vm::AgentInfo info_;
  Room room_;
  std::vector<Node*> stacks_;
};

}  // namespace

void lower_agent(Unit& unit, const model::Agent& agent, NeedFinder& finder) { AgentBuilder(unit, agent).build(finder); }

void lower_team(Unit& unit) {
  Frame frame(unit);
  Code& code = frame.add_function("team.initialise", {}, nullptr);
  code.function.cold = true;
  for (const model::Key* key : unit.program.keys) {
    if (key->kind == vm::KeyKind::shared) initialise_key(code, key, key->initial);
  }
  code.leave();
  unit.tables.program.initialise_team_entry = unit.add_entry(code.index);
  frame.finish();
}

}  // namespace ruse::lower
