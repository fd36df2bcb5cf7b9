#include "tools/odds/script.h"

#include <fmt/core.h>

#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/common/names.h"
#include "tools/common/programs.h"
#include "tools/common/text.h"
#include "tools/odds/bare_game.h"

namespace ruse::tools {
namespace {

std::vector<std::string> names_of(const std::vector<Fact>& facts) {
  std::vector<std::string> names;
  names.reserve(facts.size());
  for (const Fact& fact : facts) names.push_back(fact.name);
  return names;
}

void require_agent(const model::Program& program, const std::string& name) {
  if (find_agent(program, name) != nullptr) return;
  std::vector<std::string> names;
  names.reserve(program.agents.size());
  for (const model::Agent* agent : program.agents) names.push_back(agent->name);
  throw Failure(fmt::format("there is no agent `{}`{}", printable(name), suggestion(name, names)));
}

}  // namespace

OddsScript::OddsScript(const driver::Compilation& checked, driver::Options options, const std::string& subject,
                       const std::optional<std::string>& agent)
    : agent_(agent) {
  const std::string& path = checked.sources.path(0);
  std::string text(checked.sources.contents(0));
  if (agent) require_agent(*checked.program, *agent);
  if (find_agent(*checked.program, subject) != nullptr) {
    agent_ = subject;
  } else {
    behaviour_ = trimmed(without_arguments(subject));
    text += probe_declaration(subject);
  }
  options.overlay = [&](const std::string& wanted) { return wanted == path ? std::optional(text) : std::nullopt; };
  options.last_stage = driver::Stage::bytecode;
  options.lowering.tracing = lower::Tracing::explain;
  const driver::Compilation compilation = driver::compile(path, options);
  if (!compilation.succeeded()) {
    if (!behaviour_.empty() && subject.find_first_of("(.") == std::string::npos)
      require_behaviour(*checked.program, behaviour_);
    throw Failure(fmt::format("cannot run `{}`: {}\n  help: write the step as a script would, as in 'Duel(self, 2)'",
                              printable(subject), compilation.diagnostics.all().front().message));
  }
  program_ = load_or_fail(compilation);
}

ruse_entity OddsScript::spawn(Simulation& simulation) const {
  const ruse_agent_type type =
      agent_ ? ruse_agent_type_find(program(), agent_->c_str()) : first_to_run(simulation, behaviour_);
  const ruse_entity model = type != RUSE_NOT_FOUND ? simulation.spawn(type, 0) : RUSE_NO_ENTITY;
  return behaviour_.empty() ? model : spawn_probe_like(simulation, model);
}

Question OddsScript::question(std::vector<Fact> facts) const {
  Question question{.program = program_, .answered = names_of(facts)};
  question.set_up = [this, facts = std::move(facts)](Simulation& simulation) {
    const ruse_entity agent = spawn(simulation);
    for (const Fact& fact : facts) apply(simulation, agent, fact);
    return agent;
  };
  return question;
}

std::vector<Effect> OddsScript::effects_of(const std::vector<Fact>& facts) const {
  Simulation simulation(program_, {}, {}, std::make_unique<BareGame>(names_of(facts)));
  const ruse_entity agent = spawn(simulation);
  std::vector<Effect> effects;
  effects.reserve(facts.size());
  for (const Fact& fact : facts) effects.push_back(apply(simulation, agent, fact));
  return effects;
}

}  // namespace ruse::tools
