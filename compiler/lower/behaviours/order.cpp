#include <unordered_map>
#include <unordered_set>

#include "compiler/lower/behaviours/behaviours.h"
#include "compiler/lower/tables/limit.h"
#include "compiler/model/walk.h"

namespace ruse::lower {
namespace {

// The behaviours that one behaviour, or one agent, names in its steps.
class Started {
 public:
  std::vector<const model::Behaviour*> found;

  void add(const model::Step* step) {
    if (step == nullptr) return;
    if (step->behaviour != nullptr) found.push_back(step->behaviour);
    add(step->block);
  }

  void add(const model::Behaviour& behaviour) {
    add(behaviour.body);
    add(behaviour.idle);
    add(behaviour.layer);
    for (const model::Clause& clause : behaviour.members.clauses) add(clause.block);
    while (!unread_.empty()) {
      const model::Subtree* subtree = unread_.back();
      unread_.pop_back();
      add(subtree->body);
    }
  }

 private:
  void add(const model::Layer* layer) {
    if (layer == nullptr) return;
    for (const model::State* state : layer->states) {
      for (const model::State::Component& component : state->components) {
        add(component.step);
        add(component.layer);
      }
    }
  }

  void add(const model::Block& block) {
    for (const model::Statement* statement : block) {
      std::visit([&](const auto& node) { add_named_by(node); }, statement->node);
      model::for_each_block(*statement, [&](const model::Block& inner) { add(inner); });
    }
  }

  template <class Statement>
  void add_named_by(const Statement& statement) {
    if constexpr (requires { statement.step; }) {
      add(statement.step);
    } else if constexpr (std::is_same_v<Statement, model::RunSubtree>) {
      if (subtrees_.insert(statement.subtree).second) unread_.push_back(statement.subtree);
    } else if constexpr (std::is_same_v<Statement, model::Choose>) {
      for (const model::Option* option : statement.options) add(option->step);
      if (statement.otherwise != nullptr) add(statement.otherwise->step);
    }
  }

  std::unordered_set<const model::Subtree*> subtrees_;
  std::vector<const model::Subtree*> unread_;
};

class Order {
 public:
  std::vector<const model::Behaviour*> behaviours;

  // Returns how many behaviours deep it goes.
  uint32_t add(const model::Behaviour* behaviour, uint32_t above) {
    const auto known = heights_.find(behaviour);
    if (above + (known != heights_.end() ? known->second : 1) > max_nesting) {
      throw OverLimit{behaviour->span, "behaviours are nested more than 256 levels deep at `" + behaviour->name + "`"};
    }
    if (known != heights_.end()) return known->second;
    Started started;
    started.add(*behaviour);
    uint32_t below = 0;
    for (const model::Behaviour* child : started.found) below = std::max(below, add(child, above + 1));
    behaviours.push_back(behaviour);
    return heights_[behaviour] = below + 1;
  }

 private:
  std::unordered_map<const model::Behaviour*, uint32_t> heights_;
};

}  // namespace

std::vector<const model::Behaviour*> order_behaviours(const model::Program& program) {
  Started by_agents;
  for (const model::Agent* agent : program.agents) {
    for (const auto& stack : agent->stacks) {
      for (const model::Step* step : stack) by_agents.add(step);
    }
  }
  Order order;
  for (const model::Behaviour* behaviour : by_agents.found) order.add(behaviour, 0);
  return order.behaviours;
}

}  // namespace ruse::lower
