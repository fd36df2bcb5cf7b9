#include "compiler/lower/program/versions.h"

#include "compiler/lower/behaviours/behaviours.h"

namespace ruse::lower {

void Versions::select(const Reach& reach) {
  for (const auto& [behaviour, timers] : reach.starts) {
    std::vector<const void*> identity{behaviour};
    identity.insert(identity.end(), timers.begin(), timers.end());
    for (const model::Behaviour* child : finder_.uses_of(*behaviour).started)
      identity.push_back(unit_.behaviour_nodes.at(child));
    Node*& node = nodes_[std::move(identity)];
    if (node == nullptr) {
      node = &lower_behaviour(unit_, *behaviour, timers);
      unit_.versions[behaviour].push_back(node);
    }
    unit_.behaviour_nodes[behaviour] = node;
  }
}

}  // namespace ruse::lower
