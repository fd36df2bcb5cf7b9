// The left of the window: the fight from above, with health bars.
#pragma once

#include "canvas.h"
#include "fight.h"

namespace duel {

void draw_field(Canvas& canvas, const Fight& fight);

}  // namespace duel
