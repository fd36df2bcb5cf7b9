#include "compiler/lower/groups/groups.h"

#include <algorithm>
#include <cassert>

#include "compiler/lower/groups/description.h"
#include "compiler/lower/program/agents.h"
#include "compiler/lower/program/functions.h"
#include "compiler/lower/program/stages.h"
#include "compiler/lower/tables/hash.h"

namespace ruse::lower {

std::vector<Members> form_groups(const model::Program& program, uint32_t size) {
  // The largest group decides how much memory a build needs.
  const uint32_t slack = size / 4, least = size - slack, most = size + slack;
  std::vector<Members> groups;
  uint32_t families = 0;  // in the latest group, or 0 if that has ended
  for (const Family& family : find_families(program.agents)) {
    if (families++ == 0) groups.emplace_back();
    groups.back().insert(groups.back().end(), family.begin(), family.end());
    const bool may_end = (Hash().add(program.agents[family[0]]->full_name).value() >> 32) % (slack + 1) == 0;
    if (families == most || (families >= least && may_end)) families = 0;
  }
  for (Members& members : groups) std::ranges::sort(members);
  return groups;
}

struct GroupLowering::Whole {
  Whole(const model::Program& program, const syntax::Sources& sources, const Options& options)
      : unit(program, sources, options), setters(find_timer_setters(program)) {}

  Unit unit;
  TimerSetters setters;
  uint32_t nodes = 0, options = 0;  // of the groups whose exports have been added
};

GroupLowering::GroupLowering(const model::Program& program, const syntax::Sources& sources, const Options& options)
    : whole_(std::make_unique<Whole>(program, sources, options)) {}

GroupLowering::~GroupLowering() = default;

Group GroupLowering::survey(const Members& members) const {
  const Unit& whole = whole_->unit;
  Group group{.imports = {.agents = members}};
  for (const uint32_t member : members) group.program.agents.push_back(whole.program.agents[member]);
  group.program.asks_for_odds = whole.program.asks_for_odds && whole.options.tests;
  group.roster = std::make_shared<Roster>(group.program.agents, &whole_->setters);
  describe_group(group, whole);

  ir::Imports& imports = group.imports;
  for (const model::Key* key : group.program.keys) imports.keys.push_back(whole.key(key));
  for (const model::Event* event : group.program.events) imports.events.push_back(whole.event(event));
  for (const model::Function* function : group.program.functions) imports.externs.push_back(whole.external(function));
  for (const model::Behaviour* action : group.program.behaviours) imports.externs.push_back(whole.external(action));
  // An extern and the copies that a `replace` has made of it have one row.
  imports.externs.erase(std::unique(imports.externs.begin(), imports.externs.end()), imports.externs.end());
  return group;
}

ir::Module GroupLowering::lower(const Group& group, ir::Exports& exports) const {
  Unit unit(whole_->unit, group.program);
  for (const uint32_t file : group.files) unit.allow_subtrees_for(file);
  lower_agents(unit, *group.roster);
  finish_code(unit);
  for (uint32_t number = 0; unit.options.tests && number < group.things.size(); ++number) {
    if (const auto found = unit.versions.find(group.things[number]); found != unit.versions.end()) {
      for (const Node* node : found->second) exports.nodes.push_back({number, node->row});
    }
    const auto option = unit.option_rows.find(static_cast<const model::Option*>(group.things[number]));
    if (option != unit.option_rows.end()) exports.options.push_back({number, option->second});
  }
  return std::move(unit.module);
}

void GroupLowering::add_exports(const Group& group, const ir::Exports& exports, const vm::Tables<ir::Vector>& tables) {
  auto& rows = whole_->unit.rows_in_groups;
  for (const auto [thing, row] : exports.nodes) rows[group.things[thing]].push_back(whole_->nodes + row);
  for (const auto [thing, row] : exports.options) rows[group.things[thing]].push_back(whole_->options + row);
  whole_->nodes += tables.nodes.size();
  whole_->options += tables.options.size();
}

ir::Module GroupLowering::lower_declarations(std::span<Group> groups) {
  Unit& unit = whole_->unit;
  Timers timers;
  for (const Group& group : groups)
    timers.insert(timers.end(), group.roster->timers.begin(), group.roster->timers.end());
  sort_timers(timers);
  for (const model::Timer* timer : timers) unit.timer_key(timer);
  for (Group& group : groups) {
    for (const model::Timer* timer : group.roster->timers) group.imports.keys.push_back(unit.timer_key(timer));
  }
  lower_team(unit);
  lower_tests(unit);
  finish_code(unit);
  // The groups' options will come after those of the functions that tests call. No test has a node of its own.
  assert(unit.tables.nodes.empty());
  for (vm::TestStepInfo& step : unit.tables.test_steps) {
    if (step.kind != vm::TestStepKind::odds) continue;
    const auto first = unit.tables.indices.begin() + step.list.first;
    std::vector<uint32_t> rows(first, first + step.list.count);
    for (uint32_t& row : rows) row += unit.tables.options.size();
    step.list = unit.catalogue.indices(rows);
  }
  describe_declarations(unit);
  return std::move(unit.module);
}

}  // namespace ruse::lower
