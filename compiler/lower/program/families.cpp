#include "compiler/lower/program/families.h"

#include <map>

namespace ruse::lower {

std::vector<Family> find_families(std::span<const model::Agent* const> agents) {
  std::vector<Family> families;
  std::map<std::vector<std::vector<const model::Step*>>, size_t> by_stacks;
  for (uint32_t number = 0; number < agents.size(); ++number) {
    const auto [entry, is_new] = by_stacks.try_emplace(agents[number]->stacks, families.size());
    // Types that run nothing have no code to share, and need not be related.
    if (is_new || agents[number]->stacks.empty()) {
      families.push_back({number});
    } else {
      families[entry->second].push_back(number);
    }
  }
  return families;
}

}  // namespace ruse::lower
