#include "compiler/lower/program/needs.h"

#include <unordered_set>

namespace ruse::lower {

NeedFinder::Summary& NeedFinder::summary_of(uint32_t function) {
  using ir::Op;
  std::optional<Summary>& known = summaries_[function];
  if (known) return *known;
  Summary& summary = known.emplace();
  Needs& needs = summary.needs;
  for (const ir::Block& block : module_.functions[function].blocks) {
    for (const ir::Instruction& instruction : block.instructions) {
      for (const ir::Address& at : {instruction.at, instruction.from}) {
        if (at.space == ir::Space::key || at.space == ir::Space::sense || at.space == ir::Space::team)
          needs.keys.insert(at.base);
      }
      const Op op = instruction.op;
      if (op == Op::call || op == Op::call_cleanup) summary.callees.insert(instruction.index);
      if (op == Op::call_extern || op == Op::start_action) needs.externs.insert(instruction.index);
      if (op == Op::wake_if_bound) needs.keys.insert(instruction.index);
      if (op == Op::watch) needs.lanes.insert(instruction.index);
    }
  }
  return summary;
}

Needs NeedFinder::find(std::vector<uint32_t> functions) {
  summaries_.resize(module_.functions.size());
  ++searches_;
  Needs needs;
  while (!functions.empty()) {
    Summary& summary = summary_of(functions.back());
    functions.pop_back();
    if (std::exchange(summary.last_search, searches_) == searches_) continue;
    functions.insert(functions.end(), summary.callees.begin(), summary.callees.end());
    for (const auto rows : {&Needs::keys, &Needs::lanes, &Needs::externs}) {
      (needs.*rows).insert((summary.needs.*rows).begin(), (summary.needs.*rows).end());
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
