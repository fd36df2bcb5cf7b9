// The arena from above, as a recording keeps it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ruse.h"
#include "ruse/arena/geometry.h"

namespace ruse::tools {

// A character or a thing. It keeps its index for good.
struct Figure {
  std::string name;
  std::string kind;  // of a thing, such as "hay"; empty for a character
  ruse_entity entity = RUSE_NO_ENTITY;
  int32_t team = -1;    // an index into the stage's teams, or -1
  bool present = true;  // false once it has fallen or been used up
  bool hidden = false;  // inside another
  float radius = 0;
  float full_health = 0;

  arena::Point position;
  float facing = 0;
  float health = 0;
};

struct Stage {
  int32_t width = 0, height = 0;
  std::vector<arena::Wall> walls;
  std::vector<std::string> teams;
  std::vector<Figure> figures;
};

}  // namespace ruse::tools
