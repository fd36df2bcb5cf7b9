#pragma once

#include <string_view>

namespace ruse::driver {

// Of the sources that this compiler was built from, so that no other compiler's results are taken from a cache.
std::string_view source_hash();

}  // namespace ruse::driver
