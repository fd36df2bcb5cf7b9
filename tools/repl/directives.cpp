#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "tools/repl/repl.h"
#include "tools/terminal/escape.h"
#include "tools/terminal/failure.h"
#include "tools/terminal/text.h"

namespace ruse::tools {
namespace {

constexpr std::string_view introduction = R"(Type an expression to see its value, or the statements of a test:

  let boss = spawn Boss
  boss.distance = 9
  advance 2s
  send boss Burning

Declare anything, again if you like: running agents pick it up.
Tab completes a name, and Ctrl-C stops an `advance`.
)";

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

// "Wolf 2" becomes wolf_2.
std::string variable_name_for(std::string name) {
  for (char& character : name) {
    const auto code = static_cast<unsigned char>(character);
    if (code < 0x80) character = std::isalnum(code) != 0 ? static_cast<char>(std::tolower(code)) : '_';
  }
  return syntax::is_name(name) ? name : "agent_" + name;
}

}  // namespace

std::span<const Repl::Directive> Repl::directives() {
  static constexpr Directive all[] = {
      {":stack", "[AGENT]", "What an agent is doing, or all of them", &Repl::show_stacks},
      {":blackboard", "[AGENT]", "Its keys, senses and cooldowns", &Repl::show_blackboards},
      {":why", "[AGENT] [WORD]", "Why it is doing that, or what became of an option or event", &Repl::show_why},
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

void Repl::run_directive(std::string_view input) {
  const std::string_view name = input.substr(0, input.find_first_of(" \t"));
  const std::string argument(unquoted(trimmed(input.substr(name.size()))));
  std::vector<std::string> names;
  const Directive* chosen = nullptr;
  for (const Directive& directive : directives()) {
    if (!std::string_view(directive.name).starts_with(name)) continue;
    names.emplace_back(directive.name);
    chosen = &directive;
  }
  if (names.empty()) throw Failure(fmt::format("there is no command `{}`; `:help` lists them", printable(name)));
  if (names.size() > 1) throw Failure(fmt::format("`{}` could be {}", name, joined(names, ", ")));
  const std::string_view wanted = chosen->argument;
  if (wanted.empty() && !argument.empty()) throw Failure(fmt::format("`{}` takes nothing after it", chosen->name));
  if (!wanted.empty() && !wanted.starts_with('[') && argument.empty()) {
    throw Failure(fmt::format("write `{} {}`", chosen->name, wanted));
  }
  (this->*chosen->run)(argument);
}

void Repl::help(const std::string& /*argument*/) {
  Console::out.line(introduction);
  for (const Directive& directive : directives()) {
    Console::out.line(
        fmt::format("  {:<24}{}", fmt::format("{} {}", directive.name, directive.argument), directive.help));
  }
}

void Repl::quit(const std::string& /*argument*/) { has_quit_ = true; }

std::vector<ruse_entity> Repl::agents_named(const std::string& variable) const {
  std::vector<ruse_entity> agents = simulation_->agents();
  if (variable.empty() && agents.empty()) throw Failure("there are no agents; make one as in `let boss = spawn Boss`");
  if (variable.empty()) return agents;
  const auto found = variables_.find(variable);
  std::erase_if(agents, [&](ruse_entity agent) {
    return found == variables_.end() ? simulation_->name_of(agent) != variable : agent != found->second.value.entity();
  });
  if (agents.empty())
    throw Failure(fmt::format("`{}` is not an agent; `:variables` lists the names", printable(variable)));
  return agents;
}

std::string Repl::heading_of(ruse_entity agent) const {
  std::string heading = describe(StoredValue(agent));
  const auto named = std::find_if(variables_.begin(), variables_.end(),
                                  [&](const auto& entry) { return entry.second.value.entity() == agent; });
  if (named != variables_.end()) heading = named->first + " = " + heading;
  return Console::out.painter()(Style::bold, heading) + " at " + format_time(ruse_world_now(simulation_->world()));
}

void Repl::show_stacks(const std::string& variable) {
  for (const ruse_entity agent : agents_named(variable)) {
    ruse_agent_info info;
    ruse_agent_describe(simulation_->world(), agent, &info);
    const std::string tree = text_from(ruse_agent_format, simulation_->world(), agent);
    bool has_stacks = false;
    ruse_agent_inspect(
        simulation_->world(), agent, [](void* user, const ruse_node*) { *static_cast<bool*>(user) = true; },
        &has_stacks);
    const char* idle = has_stacks ? "it starts with the next `advance`" : "nothing is running";
    Console::out.line(heading_of(agent));
    Console::out.write(indented(info.faulted ? "stopped on a fault" : tree.empty() ? idle : tree, "  "));
  }
}

void Repl::show_blackboards(const std::string& variable) {
  ruse_world* world = simulation_->world();
  for (const ruse_entity agent : agents_named(variable)) {
    Console::out.line(heading_of(agent));
    ruse_key_info info;
    for (ruse_key key = 0; ruse_key_describe(simulation_->program(), key, &info); ++key) {
      std::vector<uint8_t> value(simulation_->tables().types[info.type].size);
      if (ruse_key_read(world, agent, key, value.data(), value.size()) != RUSE_OK) continue;
      if (info.kind != RUSE_KEY_TIMER) {
        const char* note = info.kind == RUSE_KEY_SENSE    ? "  // sense"
                           : info.kind == RUSE_KEY_SHARED ? "  // shared"
                                                          : "";
        Console::out.line(fmt::format("  {} = {}{}", info.name, format_literal(world, info.type, value.data()),
                                      Console::out.painter()(Style::faint, note)));
      } else if (const auto start = load_value<ruse_time>(value.data()); start != vm::never_started) {
        Console::out.line(fmt::format("  since({}) = {}", info.name, format_time(ruse_world_now(world) - start)));
      }
    }
  }
}

void Repl::show_variables(const std::string& /*argument*/) {
  for (const auto& [name, variable] : variables_) {
    Console::out.line(fmt::format("{} {}: {} = {}", variable.is_mutable ? "var" : "let", name, variable.type_name,
                                  describe(variable.value)));
  }
}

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
void Repl::reload(const std::string& /*argument*/) { adopt(workspace_.with_files(workspace_.loaded_paths())); }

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
  draft_ = std::move(draft);
  report_overwritten();
  name_agents();
}

void Repl::reset(const std::string& /*argument*/) {
  start_world(draft_.program, scene_);
  name_agents();
}

// Gives a variable to each agent that has none, as after a scene is opened.
void Repl::name_agents() {
  for (const ruse_entity agent : simulation_->agents()) {
    if (!has_variable(agent)) name_agent(agent);
  }
}

bool Repl::has_variable(ruse_entity entity) const {
  return std::ranges::any_of(variables_, [&](const auto& entry) { return entry.second.value.entity() == entity; });
}

void Repl::name_agent(ruse_entity agent) {
  std::string name = variable_name_for(simulation_->name_of(agent));
  while (variables_.contains(name) || workspace_.names().contains(name)) name += '_';
  variables_[name] = {.type_name = "entity", .layout = "entity", .value = StoredValue(agent)};
  Console::out.line(fmt::format("let {} = {}", name, describe(variables_[name].value)));
}

}  // namespace ruse::tools
