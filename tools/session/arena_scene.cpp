#include "tools/session/game.h"
#include "tools/terminal/failure.h"

namespace ruse::tools {

Scene open_arena_scene(const std::string& /*path*/) { throw Failure("this build of Ruse has no arena"); }

}  // namespace ruse::tools
