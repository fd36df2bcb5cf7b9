// How the rows of a module that holds only some agent types relate to those of the whole program.
#pragma once

#include <cstdint>
#include <vector>

namespace ruse::ir {

// By row of the module: the whole program's row. Each list rises.
struct Imports {
  std::vector<uint32_t> agents, keys, events, externs;
};

}  // namespace ruse::ir
