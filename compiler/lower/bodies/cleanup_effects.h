// What a cleanup gives back.
#pragma once

#include <set>

#include "compiler/lower/unit.h"

namespace ruse::lower {

// The keys that a `defer` or an `exit` changes and the commands that it gives, itself or through functions.
struct CleanupEffects {
  CleanupEffects() = default;
  CleanupEffects(const Unit& unit, const model::Block& cleanup);

  std::map<uint32_t, const model::Key*> keys;           // by row
  std::map<uint32_t, const model::Function*> commands;  // likewise

  // By row.
  [[nodiscard]] std::set<uint32_t> shared_keys() const;
  // A frame that went on under a cleanup with other effects would keep what its old code took.
  void add_to(Shape& shape) const;
};

// Notes the shared keys that a node's body or `enter` writes outside its cleanup and its steps.
void note_shared_keys_taken(const Unit& unit, Node& node, const model::Block& block);

}  // namespace ruse::lower
