// A probe is an agent, or a test, that is added to the twin's program to answer a question. It runs in a world of its
// own, with copies of what it needs, so the twin is never touched and may be in the middle of a tick.
#pragma once

#include <map>
#include <string>

#include "tools/debug/parcel.h"
#include "tools/debug/twin.h"

namespace ruse::tools {

// Checks the twin's program with more text at the end of some of its files, where that sees the file's names. The
// caller looks at the diagnostics, and generates the code.
driver::Compilation check_with_text(Twin& twin, const std::map<uint32_t, std::string>& texts);
// Likewise, with an agent that runs `step`, and has the real one's `replace` lines.
driver::Compilation check_with_probe(Twin& twin, ruse_entity agent, const std::string& file,
                                     const std::string& declarations, const std::string& step);
driver::Program load_with_probe(driver::Compilation& compilation, lower::Tracing tracing);

// The row of the twin's `keys` that is the same key as one of another program's.
std::optional<ruse_key> same_key_in(Twin& twin, const Tables& tables, ruse_key key);

// Carries values between the twin and a probe's world, where each entity has a counterpart. These throw a Failure.
class Counterparts {
 public:
  Counterparts(Twin& twin, Simulation& own) : twin_(twin), own_(own) {}

  void pair(ruse_entity original, ruse_entity counterpart);
  // Nothing can be spawned in a tick, so call this first if a query may answer with any entity.
  void spawn_all();
  // A counterpart is alive until this is called, even if its original is gone.
  void destroy_those_gone();

  ruse_entity counterpart_of(ruse_entity original);
  ruse_entity original_of(ruse_entity counterpart) const;
  // The types are those of the probe's program.
  std::vector<uint8_t> bring_in(ruse_type type, const Parcel& parcel);
  Parcel take_out(ruse_type type, const void* value) const;

 private:
  Twin& twin_;
  Simulation& own_;
  std::map<ruse_entity, ruse_entity> counterparts_{{RUSE_NO_ENTITY, RUSE_NO_ENTITY}}, originals_;
  bool has_all_ = false;
};

// Spawns the agent that `check_with_probe` adds, in an empty world, at the real agent's time. These throw a Failure.
class Probe {
 public:
  Probe(Twin& twin, ruse_entity agent, Simulation& own, Counterparts& counterparts);

  ruse_entity entity() const { return probe_; }
  // Gives the short name of a key that the probe needs and the agent has no value for, if there is one.
  std::string copy_keys();

 private:
  Twin& twin_;
  ruse_entity agent_;
  Simulation& own_;
  Counterparts& counterparts_;
  ruse_entity probe_ = RUSE_NO_ENTITY;
};

}  // namespace ruse::tools
