#include "compiler/lower/program/needs.h"

#include <unordered_set>

namespace ruse::lower {

Needs NeedFinder::find(std::vector<uint32_t> functions) {
  last_search_.resize(unit_.module.functions.size());
  ++searches_;
  Needs needs;
  while (!functions.empty()) {
    const uint32_t function = functions.back();
    functions.pop_back();
    if (std::exchange(last_search_[function], searches_) == searches_) continue;
    for (const auto [kind, row] : unit_.mentions.of(function)) {
      if (kind == Mention::Kind::callee) functions.push_back(row);
      if (kind == Mention::Kind::key) needs.keys.insert(row);
      if (kind == Mention::Kind::assigned_key) needs.assigned_keys.insert(row);
      if (kind == Mention::Kind::watched_key) needs.watched_keys.insert(row);
      if (kind == Mention::Kind::lane) needs.lanes.insert(row);
      if (kind == Mention::Kind::external) needs.externs.insert(row);
      if (kind == Mention::Kind::spawn) needs.spawns.insert(row);
      if (kind == Mention::Kind::destroy) needs.destroys.insert(row);
    }
  }
  return needs;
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
