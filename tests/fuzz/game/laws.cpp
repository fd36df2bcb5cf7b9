#include "tests/fuzz/game/laws.h"

namespace ruse::fuzz {
namespace {

Laws::Frames without_modules(const Laws::Frames& frames) {
  Laws::Frames own_names;
  for (const std::string& name : frames) own_names.insert(name.substr(name.rfind('.') + 1));
  return own_names;
}

}  // namespace

void Laws::require(bool holds, std::string_view law) {
  if (!holds && broken_.empty()) broken_ = law;
}

void Laws::scope_opened(ruse_entity agent, int32_t scope, int32_t parent) {
  scope_used(agent, parent);
  auto& open = scopes_[agent];
  require(open.emplace(scope, Scope{parent}).second, "a scope opened twice");
  if (open.contains(parent)) ++open[parent].open_children;
}

void Laws::scope_used(ruse_entity agent, int32_t scope) {
  require(scope == 0 || scopes_[agent].contains(scope), "code ran after its frame ended");
}

void Laws::scope_closed(ruse_entity agent, int32_t scope) {
  if (scope == 0) return;
  auto& open = scopes_[agent];
  const auto closed = open.extract(scope);
  if (closed.empty()) return require(false, "a cleanup ran twice");
  require(closed.mapped().open_children == 0, "a cleanup ran before one inside it");
  if (open.contains(closed.mapped().parent)) --open[closed.mapped().parent].open_children;
}

void Laws::action_started(Action action) { require(actions_.insert(action).second, "a ticket was given twice"); }

void Laws::action_ended(Action action) { require(actions_.erase(action) == 1, "an action ended that was not running"); }

void Laws::frame_started(ruse_entity agent, const std::string& name) { frames_[agent].insert(name); }

void Laws::frame_ended(ruse_entity agent, const std::string& name) {
  require(!frames_[agent].extract(name).empty(), "a frame ended that was not running");
}

void Laws::frames_are(ruse_entity agent, const Frames& running) {
  if (is_after_patch && without_modules(frames_[agent]) == without_modules(running)) frames_[agent] = running;
  if (frames_[agent] == running) return;
  std::string law = "the frames that run are not those that started and have not ended\nrunning:";
  for (const std::string& name : running) law += " " + name;
  law += "\nstarted:";
  for (const std::string& name : frames_[agent]) law += " " + name;
  require(false, law);
}

void Laws::agent_stopped(ruse_entity agent) {
  require(scopes_[agent].empty(), "a cleanup never ran");
  require(frames_[agent].empty(), "a frame never ended");
  const auto action = actions_.lower_bound({agent, 0});
  require(action == actions_.end() || action->first != agent, "an action never ended");
}

}  // namespace ruse::fuzz
