#include "tools/debug/step.h"

#include <algorithm>

#include "tools/debug/stack.h"

namespace ruse::tools {
namespace {

// A block reads as a part of the body around it, so it is no level of its own.
std::vector<uint64_t> levels_of(Twin& twin, ruse_entity agent, const std::vector<SharedFrame>& strand) {
  std::vector<uint64_t> levels;
  for (const SharedFrame& frame : strand) {
    if (frame->kind != vm::NodeKind::block) levels.push_back(frame->id);
  }
  for (const Activity& call : twin.calls_of(agent)) levels.push_back(call.id);
  return levels;
}

bool is_running_level(Twin& twin, ruse_entity agent, uint64_t level) {
  return std::ranges::count(twin.calls_of(agent), level, &Activity::id) != 0 ||
         std::ranges::any_of(twin.history().stacks().of(agent),
                             [&](const Stacks::Live& live) { return live.frame->id == level; });
}

}  // namespace

Step::Step(Twin& twin, ruse_entity agent, Kind kind, bool enters_library)
    : agent_(agent), kind_(kind), enters_library_(enters_library) {
  const Moment& moment = twin.moment();
  // Any part of the agent may be the one to take an event.
  if (moment.kind == Moment::Kind::event && moment.agent == agent) return;
  const std::vector<SharedFrame> strand = main_strand(twin, agent);
  origin_ = levels_of(twin, agent, strand);
  if (moment.agent == agent && moment.is_line() && is_in_library(twin.tables(), moment.position))
    enters_library_ = true;
}

bool Step::ends_here(Twin& twin) const {
  const Moment& moment = twin.moment();
  if (!moment.is_line() || moment.agent != agent_) return false;
  if (!enters_library_ && is_in_library(twin.tables(), moment.position)) return false;

  // The step stays within the innermost of its levels that is running.
  const auto home = std::find_if(origin_.rbegin(), origin_.rend(),
                                 [&](uint64_t level) { return is_running_level(twin, agent_, level); });
  const std::span<const Activity> calls = twin.calls_of(agent_);
  const bool is_in_other_call = !calls.empty() && (home == origin_.rend() || *home != calls.back().id);
  if (is_in_other_call && kind_ != Kind::into) return false;
  if (home == origin_.rend()) return true;
  const std::vector<SharedFrame> strand = moment.frame ? main_strand(twin, agent_) : std::vector<SharedFrame>();
  const std::vector<uint64_t> levels = levels_of(twin, agent_, strand);
  if (std::ranges::count(levels, *home) == 0) return false;
  if (home != origin_.rbegin() || kind_ == Kind::into) return true;
  if (kind_ == Kind::out) return false;

  // A goal, a machine, a controller or a state has no next line of its own, so what it runs is not stepped over.
  const auto frame = std::ranges::find(strand, *home, [](const SharedFrame& each) { return each->id; });
  const vm::NodeKind kind = frame != strand.end() ? (*frame)->kind : vm::NodeKind::action;
  return levels.back() == *home || kind == vm::NodeKind::goal || kind == vm::NodeKind::machine ||
         kind == vm::NodeKind::controller || kind == vm::NodeKind::state;
}

}  // namespace ruse::tools
