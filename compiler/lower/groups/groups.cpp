#include "compiler/lower/groups/groups.h"

#include <algorithm>

#include "compiler/lower/groups/description.h"
#include "compiler/lower/program/agents.h"
#include "compiler/lower/program/stages.h"
#include "compiler/lower/tables/hash.h"

namespace ruse::lower {

std::vector<Members> form_groups(const model::Program& program, uint32_t size) {
  const uint32_t least = (size + 1) / 2, most = 2 * size;
  std::vector<Members> groups;
  uint32_t families = 0;  // in the latest group, or 0 if that has ended
  for (const Family& family : find_families(program.agents)) {
    if (families++ == 0) groups.emplace_back();
    groups.back().insert(groups.back().end(), family.begin(), family.end());
    const bool may_end = (Hash().add(program.agents[family[0]]->full_name).value() >> 32) % least == 0;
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
};

GroupLowering::GroupLowering(const model::Program& program, const syntax::Sources& sources, const Options& options)
    : whole_(std::make_unique<Whole>(program, sources, options)) {}

GroupLowering::~GroupLowering() = default;

Group GroupLowering::survey(const Members& members) const {
  const Unit& whole = whole_->unit;
  Group group{.imports = {.agents = members}};
  for (const uint32_t member : members) group.program.agents.push_back(whole.program.agents[member]);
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

ir::Module GroupLowering::lower(const Group& group) const {
  Unit unit(whole_->unit, group.program);
  for (const uint32_t file : group.files) unit.allow_subtrees_for(file);
  lower_agents(unit, *group.roster);
  finish_code(unit);
  return std::move(unit.module);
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
  finish_code(unit);
  describe_declarations(unit);
  return std::move(unit.module);
}

}  // namespace ruse::lower
