// A version is one lowered copy of a behaviour. Agent types share a version if they need the same timers to be set by
// the behaviour, and by all that it starts.
#pragma once

#include <map>
#include <vector>

#include "compiler/lower/program/reach.h"
#include "compiler/lower/unit.h"

namespace ruse::lower {

class Versions {
 public:
  Versions(Unit& unit, ReachFinder& finder) : unit_(unit), finder_(finder) {}

  // Makes Unit::behaviour_nodes give the versions that this reach needs, and lowers those that are new.
  void select(const Reach& reach);

 private:
  Unit& unit_;
  ReachFinder& finder_;
  // By the behaviour, its timers, and the versions that it starts.
  std::map<std::vector<const void*>, Node*> nodes_;
};

}  // namespace ruse::lower
