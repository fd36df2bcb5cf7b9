// What `replace` means, as the manual says it.
#pragma once

#include <string>
#include <vector>

namespace ruse::fuzz {

struct Replacement {
  std::string before, after;
};
using Replacements = std::vector<Replacement>;

// What a name means in the text of the declaration `author`.
inline std::string meaning_of(std::string name, const std::string& author, const Replacements& replacements) {
  for (const auto& [before, after] : replacements) {
    if (name == before && author != after) name = after;
  }
  return name;
}

}  // namespace ruse::fuzz
