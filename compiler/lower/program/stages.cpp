#include "compiler/lower/program/stages.h"

#include "compiler/lower/code/frame.h"
#include "compiler/lower/program/agents.h"
#include "compiler/lower/program/depth.h"
#include "compiler/lower/program/functions.h"
#include "compiler/lower/program/versions.h"
#include "compiler/lower/tables/names.h"
#include "compiler/lower/values/constants.h"

namespace ruse::lower {
namespace {

// Erases two annotations. A write to a key keeps its wake only if some condition reads that key, which is known only
// once all code is written. And a team address has carried its key's row, which only the summaries needed.
void erase_marks(const Unit& unit, ir::Block& block) {
  block.instructions.remove_if([&](const ir::Instruction& instruction) {
    return instruction.op == Op::wake_at && instruction.index == wake_if_watched &&
           unit.tables.keys[instruction.from.base].watched == 0;
  });
  for (ir::Instruction& instruction : block.instructions) {
    if (instruction.op == Op::wake_at) {
      instruction.index = 0;
      instruction.from = {};
    }
    for (Address* at : {&instruction.at, &instruction.from}) {
      if (at->space == ir::Space::team) at->base = 0;
    }
  }
}

void erase_marks(Unit& unit) {
  for (uint32_t index = 0; index < unit.module.functions.size(); ++index) {
    if (unit.summaries.first_of(index, Reference::Kind::mark) == vm::no_index) continue;
    for (ir::Block& block : unit.module.functions[index].blocks) erase_marks(unit, block);
  }
}

}  // namespace

Roster::Roster(std::span<const model::Agent* const> agents, const TimerSetters* setters)
    : finder(setters), families(find_families(agents)) {
  for (const Family& family : families) {
    const Reach& reach = reaches.emplace_back(finder.find(*agents[family[0]]));
    timers.insert(timers.end(), reach.timers.begin(), reach.timers.end());
  }
  sort_timers(timers);
}

void lower_agents(Unit& unit, Roster& roster) {
  // Timers lie in an agent in the order of their rows. Version 1 gave them those as the code came to them.
  if (!unit.options.as_version_1) {
    for (const model::Timer* timer : roster.timers) unit.timer_key(timer);
  }
  Versions versions(unit, roster.finder);
  for (const Reach& reach : roster.reaches) versions.select(reach);
  DependencyFinder finder(unit);
  unit.tables.agents.resize(unit.program.agents.size());
  for (size_t number = 0; number < roster.families.size(); ++number) {
    versions.select(roster.reaches[number]);
    lower_family(unit, roster.families[number], finder);
  }
}

void finish_code(Unit& unit) {
  lower_callees(unit);
  bound_calls(unit);
  for (const auto& [asked, row] : unit.questions) {
    const vm::Range nodes = unit.nodes_of(*asked);
    unit.tables.questions[row].first_node = nodes.first;
    unit.tables.questions[row].node_count = nodes.count;
  }
  erase_marks(unit);
}

void describe_declarations(Unit& unit, const std::vector<model::GameName>& names) {
  describe_defaults(unit);
  describe_world_senses(unit);
  describe_names(unit.program, names, unit.catalogue);
}

}  // namespace ruse::lower
