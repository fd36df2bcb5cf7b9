// One tick's news, of which each is told once.
#pragma once

#include <vector>

#include "tools/simulation/game.h"

namespace ruse::tools {

struct NewsDesk {
  // Late news is held back until the tick is over.
  std::vector<Game::News> take() {
    std::vector<Game::News> taken;
    while (told < items.size() && !(is_ticking && items[told].is_late)) taken.push_back(items[told++]);
    return taken;
  }

  std::vector<Game::News> items;
  size_t told = 0;
  bool is_ticking = false;
};

}  // namespace ruse::tools
