// The table of directives, and those that deal with code and scenes.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/syntax/utf8.h"
#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "tools/repl/repl.h"
#include "tools/simulation/arena_game.h"

namespace ruse::tools {
namespace {

constexpr std::string_view introduction = R"(Type an expression to see its value, or the statements of a test:

  let boss = spawn Boss(rage: 5)
  boss.distance = 9
  advance 2s
  send boss Burning

A `world sense` is set by its name alone, as in `difficulty = .hard`.
Declare anything, again if you like: running agents pick it up, and so do the variants of a base.
Tab completes a name, and Ctrl-C stops an `advance`.
)";

constexpr std::string_view blanks = " \t";

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

std::span<const Repl::Directive> Repl::directives() {
  static constexpr Directive all[] = {
      {":stack", "[AGENT]", "What an agent is doing, or all of them", &Repl::show_stacks},
      {":blackboard", "[AGENT]", "Its keys, senses and cooldowns", &Repl::show_blackboards},
      {":why", "[AGENT] [[not] WORD]", "Why it is doing that, or what became of an option or event", &Repl::show_why},
      {":odds", "[AGENT] [STEP]", "What it would choose now, and what would follow", &Repl::show_odds},
      {":variables", "", "The variables that were set here", &Repl::show_variables},
      {":source", "", "The declarations that were typed here, to paste into a file", &Repl::show_source},
      {":timeline", "[on|off]", "Whether `advance` tells what the agents do", &Repl::switch_timeline},
      {":load", "FILE", "Add a file's declarations", &Repl::load},
      {":reload", "", "Read the loaded files and their imports again", &Repl::reload},
      {":arena", "SCENE", "Start afresh in a scene of the arena", &Repl::open_arena},
      {":save", "[FILE]", "Save the world, in memory or to a file", &Repl::save},
      {":restore", "[FILE]", "Go back to a save, keeping today's code", &Repl::restore},
      {":rewind", "[TIME]", "Undo the last `advance`, or go back so far", &Repl::rewind},
      {":reset", "", "Start the world afresh, keeping the code", &Repl::reset},
      {":help", "", "Show this", &Repl::help},
      {":quit", "", "Leave; so does Ctrl-D", &Repl::quit},
  };
  return all;
}

std::vector<const Repl::Directive*> Repl::directives_for(std::string_view name) {
  std::vector<const Directive*> found;
  for (const Directive& directive : directives()) {
    if (std::string_view(directive.name).starts_with(name)) found.push_back(&directive);
  }
  return found;
}

bool Repl::takes_path(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
  const size_t end_of_name = line.find_first_of(blanks);
  const std::vector<const Directive*> meant = directives_for(line.substr(0, end_of_name));
  if (end_of_name == std::string_view::npos || meant.size() != 1) return false;
  const std::string_view argument = meant.front()->argument;
  return argument == "FILE" || argument == "[FILE]" || argument == "SCENE";
}

void Repl::run_directive(std::string_view input) {
  const std::string_view name = input.substr(0, input.find_first_of(blanks));
  const std::string argument(unquoted(trimmed(input.substr(name.size()))));
  const std::vector<const Directive*> meant = directives_for(name);
  std::vector<std::string> names;
  names.reserve(meant.size());
  for (const Directive* directive : meant) names.emplace_back(directive->name);
  if (names.empty()) throw Failure(fmt::format("there is no command `{}`; `:help` lists them", printable(name)));
  if (names.size() > 1) throw Failure(fmt::format("`{}` could be {}", name, joined(names, ", ")));
  const Directive* chosen = meant.front();
  const std::string_view wanted = chosen->argument;
  if (wanted.empty() && !argument.empty()) throw Failure(fmt::format("`{}` takes nothing after it", chosen->name));
  if (!wanted.empty() && !wanted.starts_with('[') && argument.empty()) {
    throw Failure(fmt::format("write `{} {}`", chosen->name, wanted));
  }
  // Names are compared in their normal form, but a file's name must stay as it is spelled.
  (this->*chosen->run)(takes_path(input) ? argument : syntax::to_nfc(argument));
}

void Repl::help(const std::string& /*argument*/) {
  Console::out.line(introduction);
  for (const Directive& directive : directives()) {
    Console::out.line(
        fmt::format("  {:<27}{}", fmt::format("{} {}", directive.name, directive.argument), directive.help));
  }
}

void Repl::quit(const std::string& /*argument*/) { has_quit_ = true; }

void Repl::show_source(const std::string& /*argument*/) { Console::out.write(workspace_.typed_declarations()); }

void Repl::switch_timeline(const std::string& state) {
  if (!state.empty() && state != "on" && state != "off") throw Failure("write `:timeline on` or `:timeline off`");
  shows_timeline_ = state.empty() ? !shows_timeline_ : state == "on";
  simulation_->remove_observer(timeline_);
  if (shows_timeline_) simulation_->add_observer(timeline_);
  timeline_.restart(*simulation_);
  if (state.empty()) Console::out.line(shows_timeline_ ? "the timeline is on" : "the timeline is off");
}

void Repl::load(const std::string& path) { adopt(workspace_.with_files({path})); }
void Repl::reload(const std::string& /*argument*/) { adopt(workspace_.with_files_again()); }

void Repl::open_arena(const std::string& path) { open_scene(path, std::nullopt); }

void Repl::open_scene(const std::string& path, const std::optional<std::string>& script) {
  Scene scene = open_arena_scene(path);
  if (script) scene.script = *script;
  // What has been typed over a loaded script is there to be tried out.
  const bool is_wanted = !scene.script.empty() && !workspace_.is_loaded(scene.script);
  Draft draft = workspace_.with_files(is_wanted ? std::vector{scene.script} : std::vector<std::string>());
  start_world(draft.program, scene);
  scene_ = std::move(scene);
  workspace_.accept(draft);
  workspace_.keep_modules_for(scene_->words);
  draft_ = std::move(draft);
  report_remarks();
  name_agents();
}

void Repl::reset(const std::string& /*argument*/) {
  start_world(draft_.program, scene_);
  name_agents();
}

}  // namespace ruse::tools
