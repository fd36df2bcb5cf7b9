// Answers `odds(a, Leap)`: remembers each option's chance in every agent's latest `choose`.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/simulation/choice.h"

namespace ruse::tools {

class OddsBook {
 public:
  // A step's arguments as text, which outlasts a reload. A constant has none, since the compiler has compared those.
  using Arguments = std::vector<std::optional<std::string>>;
  static std::string text_of_argument(const Simulation& simulation, ruse_type type, const uint8_t* value);

  void hear(const Simulation& simulation, const Observer::Trace& trace);
  // The sum over those rows of `options` that were in the latest choice to have any of them. Of those that a loop
  // offered, only the ones with these first arguments count.
  float chance_of(const Simulation& simulation, ruse_entity agent, vm::View<uint32_t> rows, const Arguments& wanted);
  // To be called when the program changes.
  void forget_rows() {
    identities_.clear();
    offers_.clear();
  }

 private:
  struct Offer {
    float chance = 0;
    Arguments arguments;
  };
  // A line in a loop has several offers.
  struct Entry {
    uint64_t choice = 0;
    std::vector<Offer> offers;
  };

  // A turn of a loop has offered an option to the choice that follows.
  void note_offer(const Simulation& simulation, const Observer::Trace& trace);
  void note(const Simulation& simulation, ruse_entity agent, const Choice& choice);
  // An option is known by its place and text, which outlast a reload.
  uint32_t identity_of(const Simulation& simulation, uint32_t row);

  std::map<std::string, uint32_t> known_;
  std::vector<uint32_t> identities_;  // by row
  std::map<std::pair<ruse_entity, uint32_t>, Entry> latest_;
  std::map<std::pair<ruse_entity, uint32_t>, Arguments> offers_;  // by agent and row, until their choice is made
  uint64_t choices_ = 0;
};

}  // namespace ruse::tools
