#include "compiler/lower/program/reach.h"

#include <algorithm>
#include <unordered_set>

#include "compiler/lower/tables/limit.h"
#include "compiler/model/walk.h"

namespace ruse::lower {
namespace {

class Outliner {
 public:
  template <class Code>
  static Outline of(const Code& code) {
    Outline outline;
    Unread unread;
    const Outliner outliner(outline, unread);
    outliner.read(code);
    while (!unread.subtrees.empty()) {
      const model::Subtree* subtree = unread.subtrees.back();
      unread.subtrees.pop_back();
      outliner(subtree->body);
    }
    return outline;
  }

  void operator()(const model::Expression& expression) const {
    const auto& node = expression.node;
    if (const auto* call = std::get_if<model::Call>(&node)) outline_.called.push_back(call->function);
    if (const auto* since = std::get_if<model::Since>(&node)) outline_.timers.push_back(since->timer);
    if (const auto* ready = std::get_if<model::Ready>(&node))
      outline_.asked.insert(outline_.asked.end(), ready->behaviours.begin(), ready->behaviours.end());
    // A constant can stand for a huge tree, since one may name another twice.
    const bool is_shared = std::holds_alternative<model::Construct>(node) && !unread_.seen.insert(&expression).second;
    if (!is_shared) model::for_each_child(expression, *this);
  }
  void operator()(const model::Block& block) const {
    for (const model::Statement* statement : block) {
      const auto* run = std::get_if<model::RunSubtree>(&statement->node);
      if (run != nullptr && unread_.seen.insert(run->subtree).second) unread_.subtrees.push_back(run->subtree);
      // The order of the steps is that of version 1, whose layouts follow from it.
      model::for_each_step(*statement, *this);
      model::for_each_expression(*statement, *this);
      model::for_each_block(*statement, *this);
      model::for_each_child(*statement, [&](const model::Cleanup& cleanup) { (*this)(cleanup); });
    }
  }
  void operator()(const model::Cleanup& cleanup) const { (*this)(cleanup.block); }
  void operator()(const model::Step& step) const {
    if (step.behaviour != nullptr) outline_.started.push_back(step.behaviour);
    (*this)(step.block);
  }

 private:
  // Subtrees wait here, since a chain of them can be longer than the stack is deep.
  struct Unread {
    std::vector<const model::Subtree*> subtrees;
    std::unordered_set<const void*> seen;
  };

  Outliner(Outline& outline, Unread& unread) : outline_(outline), unread_(unread) {}

  void read(const model::Behaviour& behaviour) const {
    if (behaviour.cooldown != nullptr) outline_.timers.push_back(behaviour.timers.front());
    model::for_each_child(behaviour, *this);
  }
  void read(const model::Function& function) const { (*this)(function.body); }
  void read(const model::Agent& agent) const {
    for (const auto& stack : agent.stacks) {
      for (const model::Step* step : stack) model::for_each_child(*step, *this);
    }
  }

  Outline& outline_;
  Unread& unread_;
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
  const Outline own = Outliner::of(agent);
  for (const model::Behaviour* behaviour : own.started) add(reach, behaviour, 0);
  std::vector<const Outline*> outlines{&own};
  for (const Reach::Start& start : reach.starts) outlines.push_back(&outline_of(*start.behaviour));
  reach.timers = timers_read(std::move(outlines));
  choose_timers_to_set(reach);
  return reach;
}

const Outline& ReachFinder::outline_of(const model::Behaviour& behaviour) {
  const auto [entry, is_new] = outlines_.try_emplace(&behaviour);
  if (is_new) entry->second = Outliner::of(behaviour);
  return entry->second;
}

const Outline& ReachFinder::outline_of(const model::Function& function) {
  const auto [entry, is_new] = outlines_.try_emplace(&function);
  if (is_new) entry->second = Outliner::of(function);
  return entry->second;
}

uint32_t ReachFinder::add(Reach& reach, const model::Behaviour* behaviour, uint32_t above) {
  const auto known = visits_.find(behaviour);
  if (above + (known != visits_.end() ? known->second.height : 1) > max_nesting) {
    throw OverLimit{behaviour->span, "behaviours are nested more than 256 levels deep at `" + behaviour->name + "`"};
  }
  if (known != visits_.end()) return known->second.height;
  uint32_t below = 0;
  for (const model::Behaviour* child : outline_of(*behaviour).started)
    below = std::max(below, add(reach, child, above + 1));
  visits_[behaviour] = {below + 1, reach.starts.size()};
  reach.starts.push_back({behaviour});
  return below + 1;
}

// `ready` works out a cooldown, which may read timers too, so all of a behaviour that it asks about counts as read.
Timers ReachFinder::timers_read(std::vector<const Outline*> outlines) {
  Timers timers;
  std::unordered_set<const Outline*> seen(outlines.begin(), outlines.end());
  const auto follow = [&](const Outline& outline) {
    if (seen.insert(&outline).second) outlines.push_back(&outline);
  };
  while (!outlines.empty()) {
    const Outline& outline = *outlines.back();
    outlines.pop_back();
    timers.insert(timers.end(), outline.timers.begin(), outline.timers.end());
    for (const model::Function* function : outline.called) follow(outline_of(*function));
    for (const model::Behaviour* behaviour : outline.asked) follow(outline_of(*behaviour));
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
