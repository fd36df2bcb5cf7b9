#include "compiler/lower/program/reach.h"

#include <algorithm>
#include <unordered_set>

#include "compiler/lower/tables/limit.h"
#include "compiler/model/walk.h"

namespace ruse::lower {
namespace {

class UseCollector {
 public:
  template <class Code>
  static DirectUses of(const Code& code) {
    DirectUses uses;
    Worklist worklist;
    const UseCollector collector(uses, worklist);
    collector.read(code);
    while (!worklist.subtrees.empty()) {
      const model::Subtree* subtree = worklist.subtrees.back();
      worklist.subtrees.pop_back();
      collector(subtree->body);
    }
    return uses;
  }

  void operator()(const model::Expression& expression) const {
    const auto& node = expression.node;
    if (const auto* call = std::get_if<model::Call>(&node)) uses_.called.push_back(call->function);
    if (const auto* since = std::get_if<model::Since>(&node)) uses_.timers.push_back(since->timer);
    if (const auto* ready = std::get_if<model::Ready>(&node))
      uses_.asked.insert(uses_.asked.end(), ready->behaviours.begin(), ready->behaviours.end());
    // A constant can stand for a huge tree, since one may name another twice.
    const bool is_shared = std::holds_alternative<model::Construct>(node) && !worklist_.seen.insert(&expression).second;
    if (!is_shared) model::for_each_child(expression, *this);
  }
  void operator()(const model::Block& block) const {
    for (const model::Statement* statement : block) {
      const auto* run = std::get_if<model::RunSubtree>(&statement->node);
      if (run != nullptr && worklist_.seen.insert(run->subtree).second) worklist_.subtrees.push_back(run->subtree);
      // The order of the steps is that of version 1, whose layouts follow from it.
      model::for_each_step(*statement, *this);
      model::for_each_expression(*statement, *this);
      model::for_each_block(*statement, *this);
      model::for_each_child(*statement, [&](const model::Cleanup& cleanup) { (*this)(cleanup); });
    }
  }
  void operator()(const model::Cleanup& cleanup) const { (*this)(cleanup.block); }
  void operator()(const model::Step& step) const {
    if (step.behaviour != nullptr) uses_.started.push_back(step.behaviour);
    (*this)(step.block);
  }

 private:
  // Subtrees go on a worklist, since a chain of them could overflow the stack if it were followed by recursion.
  struct Worklist {
    std::vector<const model::Subtree*> subtrees;
    std::unordered_set<const void*> seen;
  };

  UseCollector(DirectUses& uses, Worklist& worklist) : uses_(uses), worklist_(worklist) {}

  void read(const model::Behaviour& behaviour) const {
    if (behaviour.cooldown != nullptr) uses_.timers.push_back(behaviour.timers.front());
    model::for_each_child(behaviour, *this);
  }
  void read(const model::Function& function) const { (*this)(function.body); }
  void read(const model::Agent& agent) const {
    for (const auto& stack : agent.stacks) {
      for (const model::Step* step : stack) model::for_each_child(*step, *this);
    }
  }

  DirectUses& uses_;
  Worklist& worklist_;
};

}  // namespace

TimerSetters find_timer_setters(const model::Program& program) {
  TimerSetters setters;
  for (const model::Behaviour* behaviour : program.behaviours) {
    for (const model::Timer* timer : behaviour->timers) setters[timer].push_back(behaviour);
  }
  return setters;
}

void sort_timers(Timers& timers) {
  std::ranges::sort(timers, {}, &model::Timer::full_name);
  timers.erase(std::unique(timers.begin(), timers.end()), timers.end());
}

Reach ReachFinder::find(const model::Agent& agent) {
  visits_ = {};
  Reach reach;
  const DirectUses own = UseCollector::of(agent);
  for (const model::Behaviour* behaviour : own.started) add(reach, behaviour, 0);
  std::vector<const DirectUses*> pending{&own};
  for (const Reach::Start& start : reach.starts) pending.push_back(&uses_of(*start.behaviour));
  reach.timers = timers_read(std::move(pending));
  choose_timers_to_set(reach);
  return reach;
}

const DirectUses& ReachFinder::uses_of(const model::Behaviour& behaviour) {
  const auto [entry, is_new] = uses_.try_emplace(&behaviour);
  if (is_new) entry->second = UseCollector::of(behaviour);
  return entry->second;
}

const DirectUses& ReachFinder::uses_of(const model::Function& function) {
  const auto [entry, is_new] = uses_.try_emplace(&function);
  if (is_new) entry->second = UseCollector::of(function);
  return entry->second;
}

uint32_t ReachFinder::add(Reach& reach, const model::Behaviour* behaviour, uint32_t above) {
  const auto known = visits_.find(behaviour);
  if (above + (known != visits_.end() ? known->second.height : 1) > max_nesting) {
    throw OverLimit{behaviour->span, "behaviours are nested more than 256 levels deep at `" + behaviour->name + "`"};
  }
  if (known != visits_.end()) return known->second.height;
  uint32_t below = 0;
  for (const model::Behaviour* child : uses_of(*behaviour).started)
    below = std::max(below, add(reach, child, above + 1));
  visits_[behaviour] = {below + 1, reach.starts.size()};
  reach.starts.push_back({behaviour});
  return below + 1;
}

// `ready` works out a cooldown, which may read timers too, so all of a behaviour that it asks about counts as read.
Timers ReachFinder::timers_read(std::vector<const DirectUses*> pending) {
  Timers timers;
  std::unordered_set<const DirectUses*> seen(pending.begin(), pending.end());
  const auto follow = [&](const DirectUses& uses) {
    if (seen.insert(&uses).second) pending.push_back(&uses);
  };
  while (!pending.empty()) {
    const DirectUses& uses = *pending.back();
    pending.pop_back();
    timers.insert(timers.end(), uses.timers.begin(), uses.timers.end());
    for (const model::Function* function : uses.called) follow(uses_of(*function));
    for (const model::Behaviour* behaviour : uses.asked) follow(uses_of(*behaviour));
  }
  sort_timers(timers);
  return timers;
}

void ReachFinder::choose_timers_to_set(Reach& reach) const {
  if (setters_ == nullptr) {
    for (Reach::Start& start : reach.starts) start.sets = start.behaviour->timers;
    return;
  }
  for (const model::Timer* timer : reach.timers) {
    const auto setters = setters_->find(timer);
    if (setters == setters_->end()) continue;
    for (const model::Behaviour* setter : setters->second) {
      if (const auto visit = visits_.find(setter); visit != visits_.end())
        reach.starts[visit->second.start].sets.push_back(timer);
    }
  }
}

}  // namespace ruse::lower
