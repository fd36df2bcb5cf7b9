#include "compiler/lower/groups/groups.h"

#include <algorithm>
#include <cassert>
#include <map>

#include "compiler/lower/groups/description.h"
#include "compiler/lower/program/agents.h"
#include "compiler/lower/program/functions.h"
#include "compiler/lower/program/stages.h"
#include "compiler/lower/tables/hash.h"

namespace ruse::lower {
namespace {

using RowsByName = std::unordered_map<std::string, uint32_t>;

template <class Row>
RowsByName rows_by_name(const Tables& tables, const std::vector<Row>& rows) {
  RowsByName found;
  for (const Row& row : rows) found.emplace(&tables.text[tables.strings[row.name].offset], found.size());
  return found;
}

// Also gives each timer that some group reads its row among the keys.
void resolve_imports(Unit& unit, std::span<Group> groups) {
  Tables& tables = unit.tables;
  const RowsByName keys = rows_by_name(tables, tables.keys), events = rows_by_name(tables, tables.events),
                   externs = rows_by_name(tables, tables.externs);
  std::map<std::string, uint32_t> timers;
  for (const Group& group : groups) {
    for (const std::string& name : group.linkage.timers) timers[name];
  }
  for (auto& [name, row] : timers)
    row = add_row(tables.keys, {unit.catalogue.string(name), vm::KeyKind::timer, unit.layouts.time().row});
  for (Group& group : groups) {
    const auto add = [](std::vector<uint32_t>& rows, const std::vector<std::string>& names, const auto& by_name) {
      for (const std::string& name : names) rows.push_back(by_name.at(name));
    };
    add(group.imports.keys, group.linkage.keys, keys);
    add(group.imports.keys, group.linkage.timers, timers);
    add(group.imports.events, group.linkage.events, events);
    add(group.imports.externs, group.linkage.externs, externs);
  }
}

// The names in code that no agent can reach are left out, since that code may not have been checked.
std::vector<model::GameName> names_in_use(const model::Program& program, std::span<const Group> groups) {
  std::vector<model::GameName> names;
  std::ranges::copy_if(program.names, std::back_inserter(names), [](const auto& name) { return !name.is_from_code; });
  const auto declared = std::ssize(names);
  for (const Group& group : groups) names.insert(names.end(), group.linkage.names.begin(), group.linkage.names.end());
  const auto identity = [](const model::GameName& name) { return std::tie(name.full_name, name.kind); };
  std::ranges::sort(names.begin() + declared, names.end(), {}, identity);
  std::ranges::inplace_merge(names, names.begin() + declared, {}, identity);
  names.erase(std::ranges::unique(names, {}, identity).begin(), names.end());
  return names;
}

}  // namespace

std::vector<Members> form_groups(std::span<const Family> all, std::span<const std::string_view> full_names,
                                 uint32_t size) {
  // The largest group decides how much memory a build needs.
  const uint32_t slack = size / 4, least = size - slack, most = size + slack;
  std::vector<Members> groups;
  uint32_t families = 0;  // in the latest group, or 0 if that has ended
  for (const Family& family : all) {
    if (families++ == 0) groups.emplace_back();
    groups.back().insert(groups.back().end(), family.begin(), family.end());
    const bool may_end = (Hash().add(full_names[family[0]]).value() >> 32) % (slack + 1) == 0;
    if (families == most || (families >= least && may_end)) families = 0;
  }
  for (Members& members : groups) std::ranges::sort(members);
  return groups;
}

std::vector<Members> form_groups(const model::Program& program, uint32_t size) {
  std::vector<std::string_view> names;
  names.reserve(program.agents.size());
  for (const model::Agent* agent : program.agents) names.push_back(agent->full_name);
  return form_groups(find_families(program.agents), names, size);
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

  Linkage& linkage = group.linkage;
  for (const model::Key* key : group.program.keys) linkage.keys.push_back(key->full_name);
  for (const model::Event* event : group.program.events) linkage.events.push_back(event->full_name);
  for (const model::Function* function : group.program.functions) linkage.externs.push_back(function->full_name);
  for (const model::Behaviour* action : group.program.behaviours) linkage.externs.push_back(action->full_name);
  // An extern and the copies that a `replace` has made of it have one row.
  linkage.externs.erase(std::unique(linkage.externs.begin(), linkage.externs.end()), linkage.externs.end());
  for (const model::Timer* timer : group.roster->timers) linkage.timers.push_back(timer->full_name);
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
  resolve_imports(unit, groups);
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
  describe_declarations(unit, unit.options.tests ? unit.program.names : names_in_use(unit.program, groups));
  return std::move(unit.module);
}

}  // namespace ruse::lower
