// The side effects of cleanup code, which decide whether a patch can keep a frame running.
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
  // Effects are part of the shape. If a frame continued under a cleanup with other effects, it would never release what
  // its old code had acquired.
  void add_to(Shape& shape) const;
};

// Notes the shared keys that a node's body or `enter` writes outside its cleanup and its steps.
void note_shared_keys_taken(const Unit& unit, Node& node, const model::Block& block);

}  // namespace ruse::lower
