// The right of the window: the boss's live stack, its keys, and what has just happened.
#pragma once

#include <string>
#include <vector>

#include "canvas.h"
#include "fight.h"

namespace duel {

struct StackLine {
  enum class Kind { goal, action, game_action, interrupt, queued };

  Kind kind{};
  int depth = 0;
  std::string text;
  std::string place;  // "boss.ruse:31"
};

// An agent's frames from the outermost in, each followed by the steps on its queue.
std::vector<StackLine> stack_of_boss(const Fight& fight);

void draw_panel(Canvas& canvas, const Fight& fight);

}  // namespace duel
