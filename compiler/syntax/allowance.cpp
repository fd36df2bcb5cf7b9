#include "compiler/syntax/allowance.h"

#include <algorithm>

namespace ruse::syntax {

// The names have commas between them; whatever follows is the writer's reason.
std::vector<std::string_view> allowed_warnings(std::string_view comment) {
  constexpr std::string_view marker = "ruse: allow";
  std::vector<std::string_view> names;
  const size_t start = comment.find(marker);
  if (start == std::string_view::npos) return names;
  std::string_view rest = comment.substr(start + marker.size());
  const auto skip = [&](size_t count) { rest.remove_prefix(std::min(count, rest.size())); };
  for (bool has_more = true; has_more; skip(1)) {
    skip(rest.find_first_not_of(" \t"));
    names.push_back(rest.substr(0, rest.find_first_of(" \t,:;.*(\r\n")));
    skip(names.back().size());
    has_more = rest.starts_with(',');
  }
  return names;
}

}  // namespace ruse::syntax
