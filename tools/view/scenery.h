// The arena's part of the page.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "tools/common/json.h"
#include "tools/replay/stage.h"
#include "tools/view/track.h"

namespace ruse::tools {

class Scenery {
 public:
  void observe(const Stage& stage, uint32_t step, bool is_last);
  // Null if there was no arena.
  Json json() const;

 private:
  // Centimetres, degrees, thousandths of full health, and 0 for gone, 1 for hidden or 2.
  using Pose = std::array<int32_t, 5>;
  struct Actor {
    Figure figure;
    Pose pose{};
    Track<Pose> poses;
  };

  std::optional<Stage> stage_;
  std::vector<Actor> actors_;
};

}  // namespace ruse::tools
