// What a cleanup gives back.
#pragma once

#include <string>

#include "compiler/model/model.h"

namespace ruse::lower {

// The keys that the block changes and the commands that it gives, itself or through functions. They are part of a
// frame's shape: a frame that went on under a cleanup with other duties would keep what its old code took.
std::string duties_of(const model::Block& cleanup);

}  // namespace ruse::lower
