// A source file, compiled so that the odds of one of its behaviours or agents can be asked.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/odds/odds.h"
#include "tools/odds/situation.h"

namespace ruse::tools {

class OddsScript {
 public:
  // `checked` is the file as it is. `subject` is a step or an agent's name. The keys start as those of `agent` do, by
  // default the first agent that runs the behaviour. Throws a Failure.
  OddsScript(const driver::Compilation& checked, driver::Options options, const std::string& subject,
             const std::optional<std::string>& agent);

  // It refers to this script, and lacks only its locator.
  Question question(std::vector<Fact> facts) const;
  std::vector<Effect> effects_of(const std::vector<Fact>& facts) const;
  std::optional<Subject> subject_of(const std::string& name) const;
  const ruse_program* program() const { return program_.get(); }
  const model::Program& model() const { return model_; }

 private:
  // The type whose starting values and `replace` lines count, or RUSE_NOT_FOUND.
  ruse_agent_type model_type(const Simulation& simulation) const;
  ruse_entity spawn(Simulation& simulation) const;
  std::vector<ruse_extern> queries_in(const std::vector<Fact>& facts) const;

  driver::Program program_;
  model::Program model_;
  std::string behaviour_;  // empty if the subject is an agent
  std::optional<std::string> agent_;
};

}  // namespace ruse::tools
