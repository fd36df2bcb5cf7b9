// Puts an agent in the situation that a question is about.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/simulation/keys.h"
#include "tools/simulation/simulation.h"

namespace ruse::tools {

// The agent that is added to a program in order to run one step.
inline constexpr const char* probe_name = "OddsProbe_";
// With a `base`, it is a variant of that agent type, so that the step runs with that type's `replace` lines.
std::string probe_declaration(std::string_view step, std::string_view base = {});
// Takes the `run` lines of its base from the probe of a checked program, if it has one.
void isolate_probe(model::Program& program);
// The checked form of an agent type, if it has `replace` lines; or else null.
const model::Agent* find_replacing(const model::Program& script, const Simulation& simulation, ruse_agent_type type);

// Spawns the probe with another agent's keys, cooldowns and team, and pauses every other agent.
ruse_entity spawn_probe_like(Simulation& simulation, ruse_entity model);
bool can_run(const Simulation& simulation, ruse_agent_type type, std::string_view behaviour);
// The first agent type, other than the probe, that can come to run the behaviour; or RUSE_NOT_FOUND.
ruse_agent_type first_to_run(const Simulation& simulation, std::string_view behaviour);

// `name` is a key, a sense or a field of one; a query; or "since(Leap)".
struct Fact {
  std::string name;
  std::string value;
};
bool is_since(std::string_view name);

// What the name of any other fact means to an agent.
struct Subject {
  enum class Kind : uint8_t { key, query, unused_key };
  Kind kind;
  ValuePath path;
};
std::optional<Subject> subject_of(const Simulation& simulation, ruse_entity agent, const std::string& name);

enum class Effect : uint8_t { applied, unused, unknown };
// The game must be a BareGame that answers the facts' queries. Throws a Failure for a wrong value.
Effect apply(Simulation& simulation, ruse_entity agent, const Fact& fact, const model::Program& script);
// Every name that a fact could have.
std::vector<std::string> fact_names(const ruse_program* program);

}  // namespace ruse::tools
