#include "compiler/lower/lower.h"

#include "compiler/lower/code/frame.h"
#include "compiler/lower/program/agents.h"
#include "compiler/lower/program/depth.h"
#include "compiler/lower/program/functions.h"
#include "compiler/lower/program/versions.h"
#include "compiler/lower/tables/limit.h"
#include "compiler/lower/tables/names.h"
#include "compiler/lower/values/constants.h"

namespace ruse::lower {
namespace {

// Only now is it known which keys some condition reads, and no longer needed which key a team address is in.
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
    if (unit.mentions.first_of(index, Mention::Kind::mark) == vm::no_index) continue;
    for (ir::Block& block : unit.module.functions[index].blocks) erase_marks(unit, block);
  }
}

void lower_agents(Unit& unit) {
  const std::vector<const model::Agent*>& agents = unit.program.agents;
  const std::vector<Family> families = find_families(agents);
  const TimerSetters setters = find_timer_setters(unit.program);
  ReachFinder reach_finder(unit.options.as_version_1 ? nullptr : &setters);
  std::vector<Reach> reaches;
  Timers timers;
  for (const Family& family : families) {
    const Reach& reach = reaches.emplace_back(reach_finder.find(*agents[family[0]]));
    timers.insert(timers.end(), reach.timers.begin(), reach.timers.end());
  }
  // Timers lie in an agent in the order of their rows. Version 1 gave them those as the code came to them.
  sort_timers(timers);
  for (size_t number = 0; number < timers.size() && !unit.options.as_version_1; ++number)
    unit.timer_key(timers[number]);

  Versions versions(unit, reach_finder);
  for (const Reach& reach : reaches) versions.select(reach);
  NeedFinder need_finder(unit);
  unit.tables.agents.resize(agents.size());
  for (size_t number = 0; number < families.size(); ++number) {
    versions.select(reaches[number]);
    lower_family(unit, families[number], need_finder);
  }
}

ir::Module lower_program(const model::Program& program, const syntax::Sources& sources, const Options& options) {
  Unit unit(program, sources, options);
  lower_agents(unit);
  lower_team(unit);
  if (options.tests) {
    for (const model::Test* test : program.tests) lower_test(unit, *test);
  }
  lower_callees(unit);
  bound_calls(unit);
  for (const auto& [asked, row] : unit.questions) {
    const vm::Range nodes = unit.nodes_of(*asked);
    unit.tables.questions[row].first_node = nodes.first;
    unit.tables.questions[row].node_count = nodes.count;
  }
  describe_defaults(unit);
  describe_world_senses(unit);
  describe_names(program, unit.catalogue);
  erase_marks(unit);
  return std::move(unit.module);
}

}  // namespace

std::optional<ir::Module> lower(const model::Program& program, const syntax::Sources& sources, const Options& options,
                                syntax::Diagnostics& diagnostics) {
  try {
    return lower_program(program, sources, options);
  } catch (const OverLimit& limit) {
    diagnostics.error(limit.span, limit.message).with_help(limit.help);
    return std::nullopt;
  }
}

}  // namespace ruse::lower
