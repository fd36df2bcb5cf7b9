#include "tools/batch/tally.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "tools/batch/reach.h"
#include "tools/simulation/choice.h"
#include "tools/simulation/values.h"
#include "tools/timeline/labels.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

SourceLine line_at(const Tables& tables, uint32_t position) {
  return {text_of(tables, tables.positions[position].file), tables.positions[position].line};
}

ChoiceTally blank_choice(const Tables& tables, const vm::TraceInfo& trace) {
  ChoiceTally choice{.otherwise = text_of(tables, trace.text)};
  for (const vm::OptionInfo& option : tables.options[trace.list])
    choice.options.push_back({text_of(tables, option.text), line_at(tables, option.position)});
  return choice;
}

// Turns that differ by numbers or entities are counted together, or a summary could grow for as long as the batch runs.
bool has_few_values(const Tables& tables, const vm::TraceInfo& offer) {
  const vm::View<vm::FieldInfo> values = tables.fields[tables.types[offer.values_type].fields];
  return std::all_of(values.begin(), values.end(), [&](const vm::FieldInfo& value) {
    const vm::TypeKind kind = tables.types[value.type].kind;
    return kind == vm::TypeKind::enumeration || kind == vm::TypeKind::boolean;
  });
}

// Two `choose` blocks on one line are told apart by their options' text.
void add_to(ChoiceTally& total, const ChoiceTally& more) {
  total.draws += more.draws;
  total.empty_draws += more.empty_draws;
  total.otherwise = more.otherwise;
  for (const OptionTally& option : more.options) {
    const auto same = [&](const OptionTally& other) { return other.step == option.step; };
    const auto found = std::find_if(total.options.begin(), total.options.end(), same);
    if (found == total.options.end()) {
      total.options.push_back(option);
    } else {
      found->offered += option.offered;
      found->chosen += option.chosen;
    }
  }
  // A loop's line is listed only for as long as none of its turns is.
  std::set<std::string> loop_steps;
  for (const OptionTally& option : total.options) {
    if (!option.loop_step.empty()) loop_steps.insert(option.loop_step);
  }
  std::erase_if(total.options,
                [&](const OptionTally& option) { return option.offered == 0 && loop_steps.contains(option.step); });
}

ChoiceTally one_draw(const Tables& tables, const vm::TraceInfo& trace, const Choice& choice,
                     std::map<uint32_t, std::string>& turns) {
  ChoiceTally draw = blank_choice(tables, trace);
  draw.draws = 1;
  draw.empty_draws = choice.taken ? 0 : 1;
  for (size_t i = 0; i < choice.options.size(); ++i) {
    OptionTally& option = draw.options[i];
    if (const auto turn = turns.extract(choice.options[i].row); turn && turn.mapped() != option.step)
      option.loop_step = std::exchange(option.step, turn.mapped());
    option.offered = choice.options[i].weight > 0 ? 1 : 0;
    option.chosen = choice.taken == i ? 1 : 0;
  }
  return draw;
}

}  // namespace

void add_to(Tally& total, const Tally& more) {
  for (const auto& [type, agent] : more) {
    for (const auto& [move, count] : agent.moves) total[type].moves[move] += count;
    for (const auto& [where, choice] : agent.choices) add_to(total[type].choices[where], choice);
  }
}

std::map<SourceLine, ChoiceTally> choices_of(const ruse_program* program, const std::set<ruse_agent_type>& types) {
  const Tables& tables = vm::image_of(program).tables;
  std::set<ruse_agent_type> others;
  for (ruse_agent_type type = 0; type < tables.agents.size(); ++type) {
    if (!types.contains(type)) others.insert(type);
  }
  const std::vector<bool> is_theirs = traces_reached_by(program, types);
  const std::vector<bool> is_of_others = traces_reached_by(program, others);
  std::map<SourceLine, ChoiceTally> choices;
  for (uint32_t row = 0; row < tables.traces.size(); ++row) {
    const vm::TraceInfo& trace = tables.traces[row];
    // One that no code reaches lies under a condition that is never true, and is worth a line too.
    if (is_choice(trace.kind) && !is_in_library(tables, trace.position) && (is_theirs[row] || !is_of_others[row]))
      add_to(choices[line_at(tables, trace.position)], blank_choice(tables, trace));
  }
  return choices;
}

void Scorer::on_trace(Simulation& simulation, const Trace& trace) {
  const Tables& tables = simulation.tables();
  const auto agent = [&]() -> AgentTally& { return tally[simulation.type_name_of(trace.agent)]; };
  if (const auto choice = choice_of(trace)) {
    add_to(agent().choices[line_at(tables, trace.info.position)], one_draw(tables, trace.info, *choice, turns_));
  } else if (trace.info.kind == vm::TraceKind::offered && has_few_values(tables, trace.info)) {
    turns_[trace.info.subject + static_cast<uint32_t>(trace.argument)] =
        label_of_offer(simulation, trace.info, trace.values);
  } else if (trace.info.kind == vm::TraceKind::started) {
    const vm::NodeInfo& node = tables.nodes[trace.info.subject];
    const bool is_action = node.kind == vm::NodeKind::action || node.kind == vm::NodeKind::extern_action;
    if (is_action && !is_in_library(tables, node.position)) ++agent().moves[shown_name(tables, node)];
  }
}

void Scorer::on_script_spawn(Simulation& /*simulation*/, const ruse_script_spawn& spawn) {
  spawned_types.insert(spawn.type);
}

void Scorer::on_fault(Simulation& simulation, const ruse_fault& fault) {
  faults.push_back(fmt::format("{}:{}:{}: {} in {}", fault.position.file, fault.position.line, fault.position.column,
                               fault.message, simulation.name_of(fault.agent)));
}

}  // namespace ruse::tools
