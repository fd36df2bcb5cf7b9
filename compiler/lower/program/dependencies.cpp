#include "compiler/lower/program/dependencies.h"

#include <unordered_set>

namespace ruse::lower {

Dependencies DependencyFinder::find(std::vector<uint32_t> functions) {
  last_search_.resize(unit_.module.functions.size());
  ++searches_;
  Dependencies dependencies;
  while (!functions.empty()) {
    const uint32_t function = functions.back();
    functions.pop_back();
    if (std::exchange(last_search_[function], searches_) == searches_) continue;
    for (const auto [kind, row] : unit_.summaries.of(function)) {
      if (kind == Reference::Kind::callee) functions.push_back(row);
      if (kind == Reference::Kind::key) dependencies.keys.insert(row);
      if (kind == Reference::Kind::assigned_key) dependencies.assigned_keys.insert(row);
      if (kind == Reference::Kind::watched_key) dependencies.watched_keys.insert(row);
      if (kind == Reference::Kind::lane) dependencies.lanes.insert(row);
      if (kind == Reference::Kind::external) dependencies.externs.insert(row);
      if (kind == Reference::Kind::spawn) dependencies.spawns.insert(row);
      if (kind == Reference::Kind::destroy) dependencies.destroys.insert(row);
    }
  }
  return dependencies;
}

std::set<uint32_t> find_events(std::vector<const Node*> nodes) {
  std::set<uint32_t> events;
  std::unordered_set<const Node*> seen;
  while (!nodes.empty()) {
    const Node* node = nodes.back();
    nodes.pop_back();
    if (!node->listens || !seen.insert(node).second) continue;
    events.insert(node->events.begin(), node->events.end());
    for (const NodeState& state : node->states) {
      for (const Child& child : state.children) nodes.push_back(child.node);
    }
  }
  return events;
}

}  // namespace ruse::lower
