// The variables by which agents are known at the prompt.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "compiler/syntax/utf8.h"
#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "tools/repl/repl.h"

namespace ruse::tools {
namespace {

// "Wolf 2" becomes wolf_2.
std::string variable_name_for(std::string name) {
  for (char& character : name) {
    const auto code = static_cast<unsigned char>(character);
    if (code < 0x80) character = std::isalnum(code) != 0 ? static_cast<char>(std::tolower(code)) : '_';
  }
  return syntax::is_name(name) ? name : "agent_" + name;
}

}  // namespace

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
  std::string name = variable_name_for(syntax::to_nfc(simulation_->name_of(agent)));
  while (variables_.contains(name) || workspace_.names().contains(name)) name += '_';
  variables_[name] = {.type_name = "entity", .layout = "entity", .value = StoredValue(agent)};
  Console::out.line(fmt::format("let {} = {}", name, describe(variables_[name].value)));
}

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

// Takes the first word off the argument, if it is a variable that holds an agent.
std::string Repl::take_agent_name(std::string& argument) const {
  std::string first = argument.substr(0, argument.find(' '));
  bool is_agent = false;
  for (const ruse_entity agent : simulation_->agents()) {
    const auto variable = variables_.find(first);
    is_agent = is_agent || (variable != variables_.end() && variable->second.value.entity() == agent);
  }
  if (!is_agent) return {};
  argument = trimmed(std::string_view(argument).substr(first.size()));
  return first;
}

std::string Repl::describe(const StoredValue& value) const {
  const ruse_entity entity = value.entity();
  if (entity == RUSE_NO_ENTITY) return value.text();
  if (!ruse_entity_alive(simulation_->world(), entity)) return value.text() + " (destroyed)";
  ruse_agent_info info;
  const bool has_name =
      ruse_agent_describe(simulation_->world(), entity, &info) || !simulation_->game().name_of(entity).empty();
  return has_name ? fmt::format("{} ({})", value.text(), printable(simulation_->name_of(entity))) : value.text();
}

}  // namespace ruse::tools
