// A scene's starting values for keys, laid out as the program's types ask.
#pragma once

#include "stdlib/arena/play/game.h"
#include "stdlib/arena/scene/reader.h"

namespace ruse::arena {

// `setting` is a member of an agent's `set`.
void apply_setting(Game& game, const Body& body, const Json& setting, Reader& reader);
// `setting` is a member of the scene's own `set`.
void apply_world_setting(Game& game, const Json& setting, Reader& reader);

}  // namespace ruse::arena
