// A node's shape is what gives its states their meaning, besides its fields. After a patch, a running node continues
// only if its shape is unchanged.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vm/format/tables.h"

namespace ruse::lower {

struct Shape {
  // A body's suspend points and cleanups in order, with a letter for each. Other nodes are matched part by part.
  std::string outline;
  // Declarations stay out of that text, since they can be renamed or moved.
  std::vector<vm::ShapeMention> mentions;
  uint32_t mentioning_places = 0;
  // An arm that pushes a step has a count of no_index, since what it has queued can matter in any state.
  std::vector<vm::ArmShape> arms;
  // A save of version 1 has a hash of this text, which holds names and the order of clauses.
  std::string version_1;

  void add(char place) {
    outline += place;
    version_1 += place;
  }
};

}  // namespace ruse::lower
