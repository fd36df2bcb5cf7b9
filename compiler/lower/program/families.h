// Agent types that differ only in their starting values are a family, and share all their other code.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compiler/model/model.h"

namespace ruse::lower {

// Places in a list of agent types, rising.
using Family = std::vector<uint32_t>;

// In the order of their first members.
std::vector<Family> find_families(std::span<const model::Agent* const> agents);

}  // namespace ruse::lower
