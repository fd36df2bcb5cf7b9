#include "compiler/native/generate/pieces.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "compiler/header/names.h"
#include "compiler/native/generate/inlining.h"
#include "compiler/native/generate/source.h"
#include "vm/format/checksum.h"

namespace ruse::native {
namespace {

using Kind = Definition::Kind;

class Partitioner {
 public:
  Partitioner(const ir::Module& module, const std::string& program_name, Partition& partition)
      : module_(module), program_name_(program_name), partition_(partition), is_wanted_(module.functions.size()) {}

  void run() {
    add_visits();
    add_entries();
    while (!unplanned_.empty()) {
      const uint32_t function = unplanned_.back();
      unplanned_.pop_back();
      want_callees(plan_shared(module_, partition_.survey, function));
    }
    partition_.shared_copies.resize(module_.functions.size());
    for (uint32_t function = 0; function < module_.functions.size(); ++function) {
      if (is_wanted_[function])
        partition_.shared_copies[function] = define({Kind::shared_copy, function}, module_.functions[function].name);
    }
  }

 private:
  void add_visits() {
    std::map<std::pair<uint32_t, uint32_t>, std::string> defined;  // by tick path and size
    for (uint32_t type = 0; type < module_.tables.agents.size(); ++type) {
      const vm::AgentInfo& agent = module_.tables.agents[type];
      std::string& symbol = defined[{agent.walk_entry, agent.size}];
      if (symbol.empty()) {
        const uint32_t function = module_.entries[agent.walk_entry].function;
        symbol = define({Kind::visits, function, type}, fmt::format("{} visits", string_of(module_, agent.name)));
        want_callees(plan_visits(module_, partition_.survey, function));
      }
      partition_.visits.push_back(symbol);
    }
  }

  void add_entries() {
    std::vector<bool> is_native;
    for (const ir::Entry& entry : module_.entries) is_native.push_back(!entry.only_for_reloads);
    for (const vm::AgentInfo& agent : module_.tables.agents) is_native[agent.walk_entry] = false;
    std::map<uint32_t, std::string> defined;  // by function
    for (size_t number = 0; number < is_native.size(); ++number) {
      const uint32_t function = module_.entries[number].function;
      if (is_native[number] && !defined.contains(function)) {
        defined[function] = define({Kind::entry, function}, module_.functions[function].name);
        const bool has_own_code = partition_.survey[function].uses == 1;
        has_own_code ? want_callees(plan_shared(module_, partition_.survey, function)) : want(function);
      }
      partition_.entries.push_back(is_native[number] ? defined[function] : "");
    }
  }

  void want(uint32_t function) {
    if (!is_wanted_[function]) unplanned_.push_back(function);
    is_wanted_[function] = true;
  }

  void want_callees(const InliningPlan& plan) {
    for (const CallSite& site : partition_.survey[plan.function].calls) {
      const auto inlined = plan.inlined.find(site.call);
      inlined != plan.inlined.end() ? want_callees(*inlined->second) : want(site.call->index);
    }
  }

  Piece& piece_of(const ir::Function& function) {
    Piece piece{"ruse"};
    if (partition_.is_split) {
      piece.file = file_name(module_, position_at(module_, function.position).file);
      const std::string identity = fmt::format("{} {} {}", program_name_, function.group, piece.file);
      piece.digest = vm::checksum(reinterpret_cast<const uint8_t*>(identity.data()), identity.size());
      piece.name = fmt::format("ruse.{:016x}", piece.digest);
    }
    const auto [entry, is_new] = numbers_.emplace(piece.name, partition_.pieces.size());
    if (is_new) partition_.pieces.push_back(std::move(piece));
    return partition_.pieces[entry->second];
  }

  // Gives its symbol, which has a name for a profiler to show, and does not depend on any row's number.
  std::string define(Definition definition, std::string_view name) {
    constexpr size_t longest_name = 100;
    Piece& piece = piece_of(module_.functions[definition.function]);
    const std::string stem = fmt::format("{}.{}.{}", piece.name, header::c_identifier(name.substr(0, longest_name)),
                                         "vef"[static_cast<size_t>(definition.kind)]);
    definition.symbol = stem + std::to_string(namesakes_[stem]++);
    return piece.definitions.emplace_back(std::move(definition)).symbol;
  }

  const ir::Module& module_;
  const std::string& program_name_;
  Partition& partition_;
  std::vector<bool> is_wanted_;  // by function: some call to it is not inlined
  std::vector<uint32_t> unplanned_;
  std::map<std::string, size_t> numbers_;  // of the pieces
  std::map<std::string, uint32_t> namesakes_;
};

}  // namespace

bool is_worth_splitting(const ir::Module& module) {
  // Fewer take LLVM a few seconds at the most, and then need no linker.
  constexpr size_t fewest_tick_paths = 12;
  std::set<uint32_t> tick_paths;
  for (const vm::AgentInfo& agent : module.tables.agents) tick_paths.insert(agent.walk_entry);
  const bool has_groups = !module.functions.empty() && module.functions.back().group != 0;
  return has_groups || tick_paths.size() >= fewest_tick_paths;
}

Partition::Partition(const ir::Module& module, const std::string& program_name, bool splits)
    : survey(module), is_split(splits) {
  Partitioner(module, program_name, *this).run();
}

}  // namespace ruse::native
