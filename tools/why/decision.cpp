#include "tools/why/decision.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/common/files.h"

namespace ruse::tools {
namespace {

void add_with_causes(const Reason& reason, uint32_t depth, std::vector<Reason>& list,
                     std::vector<const Reason*>& given) {
  list.push_back({reason.mark, reason.text, reason.detail, reason.place, depth});
  for (const Reason& cause : reason.causes) {
    if (cause.is_told_once) {
      if (std::ranges::any_of(given, [&](const Reason* earlier) { return *earlier == cause; })) continue;
      given.push_back(&cause);
    }
    add_with_causes(cause, depth + 1, list, given);
  }
}

}  // namespace

std::vector<Reason> with_causes(const std::vector<Reason>& reasons) {
  std::vector<Reason> list;
  std::vector<const Reason*> given;
  for (const Reason& reason : reasons) add_with_causes(reason, reason.depth, list, given);
  return list;
}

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
  const std::string whole = '/' + path(place);
  size_t slash = whole.size() - file_name_of(whole).size() - 1;
  const auto has_same_tail = [&](const std::string& other) {
    return other != path(place) && ('/' + other).ends_with(std::string_view(whole).substr(slash));
  };
  while (slash > 0 && std::ranges::any_of(paths_, has_same_tail)) slash = whole.rfind('/', slash - 1);
  return fmt::format("{}:{}", whole.substr(slash + 1), place.line);
}

}  // namespace ruse::tools
