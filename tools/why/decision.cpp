#include "tools/why/decision.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/common/files.h"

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

  return fmt::format("{}:{}", file_name_of(path(place)), place.line);
}

}  // namespace ruse::tools
