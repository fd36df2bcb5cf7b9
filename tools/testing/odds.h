// Answers `odds(a, Leap)`: remembers each option's chance in every agent's latest `choose`.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tools/simulation/choice.h"

namespace ruse::tools {

class OddsBook {
 public:
  void note(const Simulation& simulation, ruse_entity agent, const Choice& choice);
  // The sum over those rows of `options` that were in the latest choice to have any of them.
  float chance_of(const Simulation& simulation, ruse_entity agent, vm::View<uint32_t> rows);
  // To be called when the program changes.
  void forget_rows() { identities_.clear(); }

 private:
  struct Entry {
    uint64_t choice = 0;
    float chance = 0;
  };

  // An option is known by its place and text, which outlast a reload.
  uint32_t identity_of(const Simulation& simulation, uint32_t row);

  std::map<std::string, uint32_t> known_;
  std::vector<uint32_t> identities_;  // by row
  std::map<std::pair<ruse_entity, uint32_t>, Entry> latest_;
  uint64_t choices_ = 0;
};

}  // namespace ruse::tools
