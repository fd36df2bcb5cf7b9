#pragma once

#include <string>

namespace ruse::native {

// The header that all generated C includes. It is the same for every program, so no edit of a script changes it.
std::string c_prelude();

}  // namespace ruse::native
