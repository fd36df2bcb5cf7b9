// The system's linker: $RUSE_LINKER, or else the first of cc, ld and the like that is installed.
#pragma once

#include <span>
#include <string>

namespace ruse::native {

bool has_system_linker();

// The bytes of one object file that has all that these do. It throws a Failure.
std::string join_objects(std::span<const std::string> objects);

}  // namespace ruse::native
