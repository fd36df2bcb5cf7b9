#include "tools/graph/graph.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/common/names.h"
#include "tools/common/text.h"
#include "tools/graph/drawing.h"

namespace ruse::tools {
namespace {

// An argument that is left out is the default; if there is none, it must be the same in every version.
const model::Behaviour& version_named(const model::Program& program, const std::string& name) {
  std::vector<const model::Behaviour*> versions = require_behaviour(program, trimmed(without_arguments(name)));
  // A behaviour is drawn as it is written. The copies that a `replace` makes are drawn with their agents.
  std::set<std::string_view> known;
  for (const model::Behaviour* version : versions) {
    if (!version->is_copy) known.insert(version->full_name);
  }
  std::erase_if(versions, [&](const model::Behaviour* version) {
    return version->is_copy && !known.insert(version->full_name).second;
  });
  const std::vector<std::string_view> given = items_in(name, '(', ')').value_or(std::vector<std::string_view>{});
  const auto is_meant = [&](const model::Behaviour* version) {
    const std::vector<model::FixedArgument>& fixed = version->fixed_arguments;
    for (size_t i = 0; i < fixed.size(); ++i) {
      const auto has_default = [&](const model::Behaviour* other) { return other->fixed_arguments[i].is_default; };
      const bool fits = i < given.size() ? NameMatch(given[i]).fits(fixed[i].name)
                                         : fixed[i].is_default || std::ranges::none_of(versions, has_default);
      if (!fits) return false;
    }
    return given.size() <= fixed.size();
  };
  if (std::ranges::count_if(versions, is_meant) == 1) return **std::ranges::find_if(versions, is_meant);
  std::vector<std::string> names;
  names.reserve(versions.size());
  for (const model::Behaviour* version : versions) names.push_back(version->name);
  throw Failure(fmt::format("`{}` does not pick out one version of the behaviour; name `{}`", printable(name),
                            joined(names, "` or `")));
}

}  // namespace

std::string draw_graph(const model::Program& program, const syntax::Sources& sources, const check::Index& index,
                       const std::string& name, std::optional<uint32_t> depth) {
  const model::Agent* agent = find_agent(program, name);
  Drawing drawing(sources, index, depth.value_or(agent != nullptr ? UINT32_MAX : 0));
  if (agent != nullptr) {
    drawing.agent(*agent);
  } else {
    drawing.behaviour(version_named(program, name));
  }
  return drawing.finish();
}

}  // namespace ruse::tools
