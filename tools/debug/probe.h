// A probe is an agent that is added to the twin's program to answer a question. It runs in a world of its own, with
// copies of a real agent's keys, so the twin is never touched and may be in the middle of a tick.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "tools/debug/twin.h"

namespace ruse::tools {

// Checks the twin's program with a probe at the end of one of its files, where it sees that file's names. The probe
// runs `step`, with the agent's `replace` lines. The caller looks at the diagnostics, and generates the code.
driver::Compilation check_with_probe(Twin& twin, ruse_entity agent, const std::string& file,
                                     const std::string& declarations, const std::string& step);
driver::Program load_with_probe(driver::Compilation& compilation, lower::Tracing tracing);

// Spawns the probe in an empty world, at the agent's time. These throw a Failure.
class Probe {
 public:
  Probe(Twin& twin, ruse_entity agent, Simulation& own);

  ruse_entity entity() const { return probe_; }
  // Gives the short name of a key that the probe carries and the agent does not, if there is one.
  std::string copy_keys();
  // Rewrites a value of the twin's, of that type there, for the probe's world.
  void translate(ruse_type type, uint8_t* bytes);
  // What the twin calls the entity that this one stands for.
  std::string name_of(ruse_entity stand_in) const;

 private:
  ruse_entity stand_in_for(ruse_entity entity);

  Twin& twin_;
  ruse_entity agent_;
  Simulation& own_;
  ruse_entity probe_ = RUSE_NO_ENTITY;
  std::map<ruse_entity, ruse_entity> stand_ins_;
};

}  // namespace ruse::tools
