// Builds a random program with a cache while its files are edited, and compares each build with a cold one.
#pragma once

#include <cstdint>
#include <string>

namespace ruse::fuzz {

// Empty if all is well. `modules_left_out` is raised by those whose code a build has not checked again.
std::string compare_cached_builds(const std::string& source, uint64_t seed, uint64_t& modules_left_out);

}  // namespace ruse::fuzz
