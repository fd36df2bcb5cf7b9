#include "compiler/native/generate/survey.h"

#include "compiler/ir/families.h"
#include "compiler/ir/ops.h"
#include "vm/format/image.h"

#include <algorithm>
#include <span>

namespace ruse::native {
namespace {

constexpr uint32_t offsets_differ = vm::no_index - 1;

bool is_call(const ir::Instruction& instruction) {
  return instruction.op == ir::Op::call || instruction.op == ir::Op::call_cleanup;
}

bool may_fault_by_itself(const ir::Instruction& instruction) {
  if (instruction.at.index != ir::no_register || instruction.from.index != ir::no_register) return true;
  switch (instruction.op) {
    case ir::Op::divide:
    case ir::Op::modulo:
      return instruction.b.type != ir::Type::f32 && (instruction.b.is_register() || instruction.b.bits == 0);
    case ir::Op::time_over_float:
    case ir::Op::weight:
    case ir::Op::roll:
    case ir::Op::burn:
    case ir::Op::call_extern:
    case ir::Op::start_action:
    case ir::Op::service: return true;
    default: return false;
  }
}

std::vector<bool> find_registers_that_cross_blocks(const ir::Function& function) {
  std::vector<bool> crosses(function.registers.size());
  std::vector<const ir::Block*> last_writer(function.registers.size());
  for (const ir::Block& block : function.blocks) {
    const auto read = [&](ir::Register reg) {
      if (reg != ir::no_register && last_writer[reg] != &block) crosses[reg] = true;
    };
    for (const ir::Instruction& each : block.instructions) {
      for (const ir::Register reg : {each.a.reg, each.b.reg, each.c.reg, each.at.index, each.from.index}) read(reg);
      for (const ir::Operand& argument : each.arguments) read(argument.reg);
      if (each.result != ir::no_register) last_writer[each.result] = &block;
    }
    read(block.end.value.reg);
  }
  return crosses;
}

// Shares each block's frequency evenly among its targets, breadth first, and ignores the ways back.
std::vector<float> guess_block_frequencies(const ir::Function& function) {
  std::vector<float> frequencies(function.blocks.size());
  std::vector<ir::BlockId> order{0};
  std::vector<bool> is_listed(function.blocks.size());
  frequencies[0] = 1;
  is_listed[0] = true;
  for (size_t next = 0; next < order.size(); ++next) {
    const ir::List<ir::BlockId>& targets = function.blocks[order[next]].end.targets;
    for (const ir::BlockId target : targets) {
      const float share = frequencies[order[next]] / static_cast<float>(targets.size());
      frequencies[target] = std::min(1.0F, frequencies[target] + share);
      if (!is_listed[target]) order.push_back(target);
      is_listed[target] = true;
    }
  }
  return frequencies;
}

FunctionFacts facts_of(const ir::Function& function) {
  FunctionFacts facts{.crosses_blocks = find_registers_that_cross_blocks(function)};
  const std::vector<float> frequencies = guess_block_frequencies(function);
  for (size_t id = 0; id < function.blocks.size(); ++id) {
    const ir::Block& block = function.blocks[id];
    facts.size += block.instructions.size() + 1;
    facts.widest_table = std::max(facts.widest_table, block.end.targets.size());
    facts.can_fault |= block.end.kind == ir::Terminator::Kind::fault || block.end.kind == ir::Terminator::Kind::table;
    for (const ir::Instruction& instruction : block.instructions) {
      facts.can_fault |= may_fault_by_itself(instruction);
      facts.wakes |= ir::info_of(instruction.op).effect == ir::Effect::wakes;
      if (is_call(instruction)) facts.calls.push_back({&instruction, frequencies[id]});
    }
  }
  return facts;
}

std::span<const vm::CarriedKey> keys_of(const ir::Module& module, const vm::AgentInfo& agent) {
  return std::span(module.tables.carried_keys).subspan(agent.keys.first, agent.keys.count);
}

}  // namespace

Survey::Survey(const ir::Module& module)
    : module_(module), common_key_offsets_(module.tables.keys.size(), vm::no_index) {
  functions_.reserve(module.functions.size());
  for (const ir::Function& function : module.functions) functions_.push_back(facts_of(function));

  std::vector<std::vector<uint32_t>> callers(functions_.size());
  for (uint32_t caller = 0; caller < functions_.size(); ++caller) {
    for (const CallSite& site : functions_[caller].calls) {
      callers[site.call->index].push_back(caller);
      ++functions_[site.call->index].uses;
    }
  }
  for (const ir::Entry& entry : module.entries) functions_[entry.function].uses += entry.only_for_reloads ? 0 : 1;
  spread_to_callers(&FunctionFacts::wakes, callers);
  spread_to_callers(&FunctionFacts::can_fault, callers);
  for (const FunctionFacts& facts : functions_) {
    for (const CallSite& site : facts.calls) borrows_fuel_ |= !is_plain_call(*site.call);
  }

  const std::vector<uint32_t> representatives = ir::find_representatives(module);
  for (uint32_t type = 0; type < module.tables.agents.size(); ++type) {
    const vm::AgentInfo& agent = module.tables.agents[type];
    for (const uint32_t entry : vm::entries_of(agent).rows)
      spread_agent_type(entry, entry == agent.initialise_entry ? type : representatives[type]);
    for (const vm::CarriedKey& carried : keys_of(module, agent)) {
      uint32_t& common = common_key_offsets_[carried.key];
      common = common == vm::no_index || common == carried.offset ? carried.offset : offsets_differ;
    }
  }
}

std::optional<uint32_t> Survey::key_offset(uint32_t key, uint32_t agent_type) const {
  if (common_key_offsets_[key] < offsets_differ) return common_key_offsets_[key];
  if (agent_type >= module_.tables.agents.size()) return std::nullopt;
  for (const vm::CarriedKey& carried : keys_of(module_, module_.tables.agents[agent_type])) {
    if (carried.key == key) return carried.offset;
  }
  return std::nullopt;
}

void Survey::spread_to_callers(bool FunctionFacts::* fact, const std::vector<std::vector<uint32_t>>& callers) {
  std::vector<uint32_t> pending;
  for (uint32_t function = 0; function < functions_.size(); ++function) {
    if (functions_[function].*fact) pending.push_back(function);
  }
  while (!pending.empty()) {
    const uint32_t callee = pending.back();
    pending.pop_back();
    for (const uint32_t caller : callers[callee]) {
      if (!(functions_[caller].*fact)) pending.push_back(caller);
      functions_[caller].*fact = true;
    }
  }
}

// Each function changes at most twice, so all types together take linear time.
void Survey::spread_agent_type(uint32_t entry, uint32_t agent_type) {
  std::vector<uint32_t> pending{module_.entries[entry].function};
  while (!pending.empty()) {
    FunctionFacts& facts = functions_[pending.back()];
    pending.pop_back();
    if (facts.agent_type == agent_type || facts.agent_type == FunctionFacts::several_types) continue;
    facts.agent_type = facts.agent_type == FunctionFacts::no_type ? agent_type : FunctionFacts::several_types;
    for (const CallSite& site : facts.calls) pending.push_back(site.call->index);
  }
}

}  // namespace ruse::native
