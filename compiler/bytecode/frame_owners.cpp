#include "compiler/bytecode/frame_owners.h"

#include "compiler/ir/families.h"
#include "vm/format/image.h"

namespace ruse::bytecode {

std::vector<const vm::AgentInfo*> find_frame_owners(const ir::Module& module, const ir::CallGraph& graph) {
  const ir::Components& calls = graph.components;
  std::vector<const vm::AgentInfo*> owners(module.functions.size());
  std::vector<bool> reached(module.functions.size());
  const auto reach = [&](uint32_t function, const vm::AgentInfo* owner) {
    owners[function] = !reached[function] || owners[function] == owner ? owner : nullptr;
    reached[function] = true;
  };
  const auto enter = [&](uint32_t entry, const vm::AgentInfo* owner) {
    if (entry < module.entries.size()) reach(module.entries[entry].function, owner);
  };

  const std::vector<vm::AgentInfo>& agents = module.tables.agents;
  const std::vector<uint32_t> representatives = ir::find_representatives(module);
  for (size_t type = 0; type < agents.size(); ++type) {
    for (const uint32_t entry : vm::entries_of(agents[type]).rows)
      enter(entry, &agents[entry == agents[type].initialise_entry ? type : representatives[type]]);
  }
  for (const vm::NodeInfo& node : module.tables.nodes) enter(node.abort_entry, nullptr);
  for (const vm::TestInfo& test : module.tables.tests) enter(test.entry, nullptr);
  enter(module.tables.program.initialise_team_entry, nullptr);

  for (auto caller = calls.order.rbegin(); caller != calls.order.rend(); ++caller) {
    if (calls.in_cycle[*caller]) reach(*caller, nullptr);
    if (!reached[*caller]) continue;
    const std::span<const uint32_t> callees = graph.successors(*caller);
    const std::span<const uint32_t> bases = graph.bases_of(*caller);
    for (size_t i = 0; i < callees.size(); ++i) reach(callees[i], bases[i] == 0 ? owners[*caller] : nullptr);
  }
  return owners;
}

}  // namespace ruse::bytecode
