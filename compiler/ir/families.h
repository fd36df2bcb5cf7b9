// Agent types can share their entries. They then have the keys that those use in the same places.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "compiler/ir/ir.h"

namespace ruse::ir {

// By agent type: the smallest of the types that have its tick path. Code that is right for that one is right for all.
inline std::vector<uint32_t> find_representatives(const Module& module) {
  const std::vector<vm::AgentInfo>& agents = module.tables.agents;
  std::unordered_map<uint32_t, uint32_t> by_entry;
  for (uint32_t type = 0; type < agents.size(); ++type) {
    uint32_t& smallest = by_entry.try_emplace(agents[type].walk_entry, type).first->second;
    if (agents[type].size < agents[smallest].size) smallest = type;
  }
  std::vector<uint32_t> representatives;
  representatives.reserve(agents.size());
  for (const vm::AgentInfo& agent : agents) representatives.push_back(by_entry[agent.walk_entry]);
  return representatives;
}

}  // namespace ruse::ir
