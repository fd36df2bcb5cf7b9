// `:why` and `:odds`.
#include <fmt/format.h>

#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/common/names.h"
#include "tools/common/text.h"
#include "tools/odds/report.h"
#include "tools/odds/situation.h"
#include "tools/repl/repl.h"

namespace ruse::tools {
namespace {

// The innermost behaviour that a choice stands in, or else the agent's first.
std::string step_to_ask_of(const Stacks& stacks, ruse_entity agent) {
  const std::vector<Stacks::Live>& frames = stacks.of(agent);
  if (frames.empty()) throw Failure("it is running nothing yet; name a behaviour, as in `:odds Battle`");
  const Frame* chooser = frames.front().frame.get();
  for (const Stacks::Live& live : frames) {
    if (live.frame->has_chosen) chooser = live.frame.get();
  }
  while (!vm::is_behaviour(chooser->kind)) chooser = chooser->parent.get();
  return chooser->label;
}

}  // namespace

Locator Repl::locator_for(const Draft& draft) {
  return [this, &draft](std::string_view path, syntax::Position position) {
    const auto [file, line] = workspace_.line_of(path, position, draft);
    return files_.place(file, line);
  };
}

void Repl::show_why(const std::string& argument) {
  std::string word = argument;
  const WhyWriter writer{files_, Console::out.painter()};
  std::vector<std::string> answers;
  for (const ruse_entity agent : agents_named(take_agent_name(word))) {
    const std::string who = simulation_->name_of(agent);
    std::string answer = word.empty() ? history_.why_running(agent, ruse_world_now(simulation_->world()), who, writer)
                                      : history_.why_about(agent, Topic(word), who, writer);
    if (!answer.empty()) answers.push_back(std::move(answer));
  }
  if (answers.empty()) throw Failure(fmt::format("no recent decision mentions `{}`", printable(word)));
  Console::out.write(joined(answers, "\n"));
}

void Repl::show_odds(const std::string& argument) {
  std::string step = argument;
  const std::string variable = take_agent_name(step);
  const bool needs_agent = step.empty() || !variable.empty() || !simulation_->agents().empty();
  const std::vector<ruse_entity> agents = needs_agent ? agents_named(variable) : std::vector{RUSE_NO_ENTITY};
  ruse_entity agent = agents.front();
  if (step.empty()) step = step_to_ask_of(history_.stacks(), agent);
  const std::string behaviour = without_arguments(step);
  if (!draft_.is_whole) adopt(workspace_.with_modules_for(step));
  require_behaviour(*draft_.compilation.program, behaviour);
  for (auto other = agents.rbegin(); other != agents.rend(); ++other) {
    ruse_agent_info about;
    if (ruse_agent_describe(simulation_->world(), *other, &about) && can_run(*simulation_, about.type, behaviour))
      agent = *other;
  }

  ruse_agent_info about{.type = RUSE_NOT_FOUND};
  ruse_agent_describe(simulation_->world(), agent, &about);
  const model::Agent* base = find_replacing(*draft_.compilation.program, *simulation_, about.type);
  const Draft draft =
      workspace_.with_input(probe_declaration(step, base != nullptr ? base->full_name : ""), variables_);
  const std::string save = simulation_->save();
  Question question{.program = draft.program, .locator = locator_for(draft), .follows = true};
  question.samples = default_samples / 5;
  question.set_up = [&](Simulation& copy) {
    copy.load(save);
    return spawn_probe_like(copy, agent);
  };
  const Odds odds = measure(question);
  if (odds.options.empty())
    throw Failure(printable(fmt::format("`{}` reaches no `choose`: {}", step, odds.why_no_choice)));
  const std::string situation = agent == RUSE_NO_ENTITY
                                    ? ""
                                    : fmt::format("the keys of {} at {}", simulation_->name_of(agent),
                                                  format_time(ruse_world_now(simulation_->world())));
  Console::out.write(
      odds_table({step, situation, {""}, std::nullopt, {{{{0, {odds}}}}}}, files_, Console::out.painter()));
}

}  // namespace ruse::tools
