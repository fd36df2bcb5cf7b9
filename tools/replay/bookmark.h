// A place between two ticks of a replay. It works with the runtime's insides, but is kept out of it, since no game
// needs it.
#pragma once

#include <memory>

#include "ruse.h"

namespace ruse::vm {

class Bookmark;

// These two throw std::bad_alloc. The recording and its programs must outlive the bookmark.
std::shared_ptr<const Bookmark> make_bookmark(ruse_replay* replay);
// It may be another replay of the same recording, with the same programs. No callback runs.
void go_to(ruse_replay* replay, const Bookmark& bookmark);

}  // namespace ruse::vm
