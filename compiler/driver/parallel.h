// Work on all of the machine's cores.
#pragma once

#include <cstddef>
#include <functional>

namespace ruse::driver {

// Calls `work` with each number below `count`. If calls throw, it throws what the one with the lowest number did, so
// the result does not depend on timing.
void for_each_in_parallel(size_t count, const std::function<void(size_t)>& work);

}  // namespace ruse::driver
