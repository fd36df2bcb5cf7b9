#include "tools/why/decision.h"

#include <fmt/core.h>

#include <algorithm>

namespace ruse::tools {

Place FileNames::place(std::string_view path, uint32_t line) {
  const auto file = static_cast<uint32_t>(std::find(paths_.begin(), paths_.end(), path) - paths_.begin());
  if (file == paths_.size()) paths_.emplace_back(path);
  return {file, line};
}

Locator FileNames::locator() {
  return [this](std::string_view path, syntax::Position position) { return place(path, position.line); };
}

std::string FileNames::brief(Place place) const {
  if (place.line == 0) return {};
  const std::string& whole = path(place);
  return fmt::format("{}:{}", whole.substr(whole.find_last_of("/\\") + 1), place.line);
}

}  // namespace ruse::tools
