// How the rows of a module that holds only some agent types relate to those of the whole program.
#pragma once

#include <cstdint>
#include <vector>

namespace ruse::ir {

// By row of the module: the whole program's row. Each list rises.
struct Imports {
  std::vector<uint32_t> agents, keys, events, externs;
};

// A row of a group's that a test may ask about: a behaviour's or a state's node, or the first option of a `choose`.
struct Export {
  uint32_t thing = 0;  // its place in the group's description
  uint32_t row = 0;
};
struct Exports {
  std::vector<Export> nodes, options;
};

}  // namespace ruse::ir
