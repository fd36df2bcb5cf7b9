#include "tools/odds/script.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/driver/standard_library.h"
#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/common/names.h"
#include "tools/common/programs.h"
#include "tools/common/text.h"
#include "tools/odds/bare_game.h"

namespace ruse::tools {
namespace {

const model::Agent& require_agent(const model::Program& program, const std::string& name) {
  if (const model::Agent* agent = find_agent(program, name)) return *agent;
  std::vector<std::string> names;
  names.reserve(program.agents.size());
  for (const model::Agent* agent : program.agents) names.push_back(agent->name);
  throw Failure(fmt::format("there is no agent `{}`{}", printable(name), suggestion(name, names)));
}

// Compiles the program again, with more text at the end of one file. The main file may have been a pipe.
driver::Compilation compile_with(const syntax::Sources& sources, uint32_t file, const std::string& more,
                                 driver::Options options) {
  options.overlay = [&](const std::string& path) -> std::optional<std::string> {
    if (path == sources.path(file)) return std::string(sources.contents(file)) + more;
    return path == sources.path(0) ? std::optional<std::string>(sources.contents(0)) : std::nullopt;
  };
  options.last_stage = driver::Stage::check;
  driver::Compilation compilation = driver::compile(sources.path(0), options);
  if (!compilation.succeeded()) return compilation;
  isolate_probe(*compilation.program);
  options.last_stage = driver::Stage::bytecode;
  driver::generate(compilation, options);
  return compilation;
}

std::string own_name_of(const std::string& full_name) { return full_name.substr(full_name.rfind('.') + 1); }

// The main file cannot name what is private, or in a module that it does not import. So the probe is also tried in the
// files of the behaviour and of the base. If it fits in none, the errors are those of the last.
driver::Compilation compile_probe(const driver::Compilation& checked, const std::string& name, uint32_t home,
                                  const std::string& arguments, const model::Agent* base,
                                  const driver::Options& options) {
  std::vector<uint32_t> files{0};
  for (const uint32_t file : {base != nullptr ? base->span.file : 0, home}) {
    if (std::ranges::count(files, file) == 0 && !driver::is_library_path(checked.sources.path(file)))
      files.push_back(file);
  }
  driver::Compilation compilation;
  for (const uint32_t file : files) {
    const std::string step = (file == home && file != 0 ? own_name_of(name) : name) + arguments;
    const std::string base_name = base == nullptr           ? ""
                                  : file == base->span.file ? own_name_of(base->full_name)
                                                            : base->full_name;
    compilation = compile_with(checked.sources, file, probe_declaration(step, base_name), options);
    if (compilation.succeeded()) break;
  }
  return compilation;
}

}  // namespace

OddsScript::OddsScript(const driver::Compilation& checked, driver::Options options, const std::string& subject,
                       const std::optional<std::string>& agent) {
  options.lowering.tracing = lower::Tracing::explain;
  if (agent) agent_ = require_agent(*checked.program, *agent).full_name;
  const auto adopt = [&](const driver::Compilation& compilation) {
    if (!compilation.succeeded()) {
      if (!behaviour_.empty() && subject.find_first_of("(.") == std::string::npos)
        require_behaviour(*checked.program, behaviour_);
      throw Failure(fmt::format("cannot run `{}`: {}\n  help: write the step as a script would, as in 'Duel(self, 2)'",
                                printable(subject), compilation.diagnostics.all().front().message));
    }
    program_ = load_or_fail(compilation);
    model_ = *compilation.program;
  };
  if (const model::Agent* named = find_agent(*checked.program, subject)) {
    agent_ = named->full_name;
    adopt(compile_with(checked.sources, 0, "", options));
    return;
  }
  const std::string head = without_arguments(subject);
  const std::string arguments = subject.substr(head.size());
  const auto versions = find_versions(*checked.program, trimmed(head));
  behaviour_ = versions.empty() ? std::string(trimmed(head)) : versions.front()->full_declared_name;
  const uint32_t home = versions.empty() ? 0 : versions.front()->span.file;
  adopt(compile_probe(checked, behaviour_, home, arguments, nullptr, options));

  // Only a built program says which agent is the first to run the behaviour.
  const Simulation simulation(program_, {}, {}, std::make_unique<BareGame>(std::vector<ruse_extern>{}));
  if (const model::Agent* base = find_replacing(*checked.program, simulation, model_type(simulation))) {
    agent_ = base->full_name;
    adopt(compile_probe(checked, behaviour_, home, arguments, base, options));
  }
}

ruse_agent_type OddsScript::model_type(const Simulation& simulation) const {
  return agent_ ? ruse_agent_type_find(program(), agent_->c_str()) : first_to_run(simulation, behaviour_);
}

ruse_entity OddsScript::spawn(Simulation& simulation) const {
  const ruse_agent_type type = model_type(simulation);
  const ruse_entity model = type != RUSE_NOT_FOUND ? simulation.spawn(type, 0) : RUSE_NO_ENTITY;
  return behaviour_.empty() ? model : spawn_probe_like(simulation, model);
}

std::optional<Subject> OddsScript::subject_of(const std::string& name) const {
  Simulation simulation(program_, {}, {}, std::make_unique<BareGame>(std::vector<ruse_extern>{}));
  return tools::subject_of(simulation, spawn(simulation), name);
}

// A world's bindings are fixed when it is made, which is before there is an agent to ask.
std::vector<ruse_extern> OddsScript::queries_in(const std::vector<Fact>& facts) const {
  std::vector<ruse_extern> queries;
  for (const Fact& fact : facts) {
    if (is_since(fact.name) || !find_query(program(), fact.name)) continue;
    if (const Subject subject = *subject_of(fact.name); subject.kind == Subject::Kind::query)
      queries.push_back(subject.path.row);
  }
  return queries;
}

Question OddsScript::question(std::vector<Fact> facts) const {
  Question question{.program = program_, .answered = queries_in(facts)};
  question.set_up = [this, facts = std::move(facts)](Simulation& simulation) {
    const ruse_entity agent = spawn(simulation);
    for (const Fact& fact : facts) apply(simulation, agent, fact, model_);
    return agent;
  };
  return question;
}

std::vector<Effect> OddsScript::effects_of(const std::vector<Fact>& facts) const {
  Simulation simulation(program_, {}, {}, std::make_unique<BareGame>(queries_in(facts)));
  const ruse_entity agent = spawn(simulation);
  std::vector<Effect> effects;
  effects.reserve(facts.size());
  for (const Fact& fact : facts) effects.push_back(apply(simulation, agent, fact, model_));
  return effects;
}

}  // namespace ruse::tools
