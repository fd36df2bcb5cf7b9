#include "compiler/driver/scenes.h"

#include <algorithm>
#include <map>

#include "compiler/syntax/token.h"
#include "ruse/json.h"

namespace ruse::driver {
namespace {

const json::Value* member_of(const json::Value& object, std::string_view key) {
  const auto found = std::ranges::find(object.items, key, &json::Value::key);
  return found == object.items.end() ? nullptr : &*found;
}

}  // namespace

std::optional<std::vector<std::string>> read_agent_names(Compilation& compilation, uint32_t file) {
  std::vector<json::Problem> problems;
  const std::optional<json::Value> root = json::parse(compilation.sources.contents(file), problems);
  // Several tests may run in one scene.
  const auto& reported = compilation.diagnostics.all();
  const bool is_reported =
      std::ranges::any_of(reported, [&](const syntax::Diagnostic& each) { return each.span.file == file; });
  for (const json::Problem& problem : problems) {
    if (!is_reported)
      compilation.diagnostics.error({file, problem.place.begin, problem.place.end}, problem.message)
          .with_help(problem.help);
  }
  if (!root || !problems.empty()) return std::nullopt;

  std::map<std::string, size_t> uses;
  const json::Value* agents = member_of(*root, "agents");
  for (size_t number = 0; agents != nullptr && number < agents->items.size(); ++number) {
    const json::Value* name = member_of(agents->items[number], "name");
    const json::Value* type = member_of(agents->items[number], "type");
    if (name != nullptr || type != nullptr)
      ++uses[name != nullptr ? name->text : type->text.substr(type->text.rfind('.') + 1)];
  }
  std::vector<std::string> names;
  for (const auto& [name, count] : uses) {
    if (count == 1 && syntax::is_name(name)) names.push_back(name);
  }
  return names;
}

}  // namespace ruse::driver
