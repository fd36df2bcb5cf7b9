#include "tools/common/names.h"

#include <fmt/core.h>

#include "compiler/check/names/speller.h"
#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/common/text.h"

namespace ruse::tools {

std::string suggestion(std::string_view written, const std::vector<std::string>& names) {
  check::Speller speller(written);
  for (const std::string& name : names) speller.consider(name);
  return speller.best().empty() ? "" : fmt::format("; did you mean `{}`?", speller.best());
}

// The main file's come last, and hide those of its imports.
const model::Behaviour* find_behaviour(const model::Program& program, std::string_view name) {
  const model::Behaviour* found = nullptr;
  for (const model::Behaviour* behaviour : program.behaviours) {
    if (behaviour->name == name || behaviour->declared_name == name) found = behaviour;
  }
  return found;
}

const model::Agent* find_agent(const model::Program& program, std::string_view name) {
  for (const model::Agent* agent : program.agents) {
    if (agent->name == name) return agent;
  }
  return nullptr;
}

const model::Behaviour& require_behaviour(const model::Program& program, std::string_view name) {
  if (const model::Behaviour* found = find_behaviour(program, name)) return *found;
  constexpr size_t most_listed = 12;
  std::vector<std::string> names;
  std::vector<std::string> own;
  for (const model::Behaviour* behaviour : program.behaviours) {
    names.push_back(behaviour->declared_name);
    const bool decides = behaviour->kind >= model::Behaviour::Kind::goal;
    if (behaviour->span.file == 0 && decides && own.size() < most_listed) own.push_back(behaviour->name);
  }
  for (const model::Agent* agent : program.agents) names.push_back(agent->name);
  std::string help = suggestion(name, names);
  if (help.empty() && !own.empty()) help = "; those that decide are " + joined(own, ", ");
  throw Failure(fmt::format("there is no behaviour or agent `{}`{}", printable(name), help));
}

}  // namespace ruse::tools
