// What happened in one run, or in many.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tools/simulation/simulation.h"

namespace ruse::tools {

struct SourceLine {
  std::string file;
  uint32_t line = 0;

  friend auto operator<=>(const SourceLine&, const SourceLine&) = default;
};

struct OptionTally {
  std::string step;
  SourceLine where;
  uint64_t offered = 0;  // with a weight above 0
  uint64_t chosen = 0;
  std::string loop_step;  // `Satisfy(need)`, if this is a turn of a loop such as `Satisfy(.hunger)`
};

struct ChoiceTally {
  std::vector<OptionTally> options;
  uint64_t draws = 0;
  std::string otherwise;  // its step, if there is one
  uint64_t empty_draws = 0;
};

// Of all the agents of one type.
struct AgentTally {
  std::map<std::string, uint64_t> moves;  // how often each of the script's own actions started
  std::map<SourceLine, ChoiceTally> choices;
};

using Tally = std::map<std::string, AgentTally>;

void add_to(Tally& total, const Tally& more);

// Every `choose` outside the standard library, with nothing counted; but not those that only other agent types have.
std::map<SourceLine, ChoiceTally> choices_of(const ruse_program* program, const std::set<ruse_agent_type>& types);

class Scorer final : public Observer {
 public:
  void on_trace(Simulation& simulation, const Trace& trace) override;
  void on_fault(Simulation& simulation, const ruse_fault& fault) override;
  void on_script_spawn(Simulation& simulation, const ruse_script_spawn& spawn) override;

  Tally tally;
  std::vector<std::string> faults;
  std::set<ruse_agent_type> spawned_types;

 private:
  std::map<uint32_t, std::string> turns_;  // by row: the names of what the loops of an open `choose` have offered
};

}  // namespace ruse::tools
