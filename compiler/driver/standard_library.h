// The `std` modules. Their text is part of the compiler, so they are found wherever it is installed.
#pragma once

#include <span>
#include <string_view>

namespace ruse::driver {

struct StandardModule {
  std::string_view path;  // "std/combat.ruse"
  std::string_view text;
};

inline bool is_library_path(std::string_view path) { return path.starts_with("std/"); }

// In order of path.
std::span<const StandardModule> standard_library();

}  // namespace ruse::driver
