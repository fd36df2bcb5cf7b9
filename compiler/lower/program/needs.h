// What an agent's code can reach, and so what the agent must carry.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "compiler/lower/unit.h"

namespace ruse::lower {

struct Needs {
  std::set<uint32_t> keys, lanes, externs;
};

class NeedFinder {
 public:
  explicit NeedFinder(const ir::Module& module) : module_(module) {}

  // The functions, and all that they call, must be finished.
  Needs find(std::vector<uint32_t> functions);

 private:
  struct Summary {
    Needs needs;
    std::set<uint32_t> callees;
    uint32_t last_search = 0;
  };

  Summary& summary_of(uint32_t function);

  const ir::Module& module_;
  std::vector<std::optional<Summary>> summaries_;
  uint32_t searches_ = 0;
};

// The events that a clause or a wait below these nodes is for.
std::set<uint32_t> find_events(std::vector<const Node*> nodes);

}  // namespace ruse::lower
