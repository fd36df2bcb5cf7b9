#include "tests/fuzz/generator/rearranged.h"

#include <algorithm>

#include "tests/fuzz/generator/modules.h"
#include "tests/fuzz/generator/text.h"

namespace ruse::fuzz {

std::optional<std::string> rearrange(const std::string& source) {
  const size_t main_size = std::min(source.find(file_mark), source.size());
  std::string agents, others;
  int count = 0;
  for (const Piece& declaration : split_pieces(std::string_view(source).substr(0, main_size))) {
    if (declaration.word(0) == "agent") {
      agents.insert(0, declaration.text + "\n");
      ++count;
    } else {
      others += declaration.text + "\n";
    }
  }
  if (count < 2) return std::nullopt;
  return others + agents + source.substr(main_size);
}

}  // namespace ruse::fuzz
