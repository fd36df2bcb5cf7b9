#include "compiler/driver/scenes.h"

#include <algorithm>
#include <map>

#include "compiler/syntax/token.h"
#include "ruse/json_includes.h"

namespace ruse::driver {
namespace {

const json::Value* member_of(const json::Value& object, std::string_view key) {
  const auto found = std::ranges::find(object.items, key, &json::Value::key);
  return found == object.items.end() ? nullptr : &*found;
}

syntax::Span span_of(json::Place place) { return {place.file, place.begin, place.end}; }

std::optional<json::Value> read_scene(Compilation& compilation, Modules& modules, uint32_t file) {
  // Several tests may run in one scene, and several scenes may include one file.
  const auto is_reported = [&](json::Place place) {
    return std::ranges::count(compilation.diagnostics.all(), span_of(place), &syntax::Diagnostic::span) > 0;
  };
  const auto load = [&](const std::string& path, json::Place from) -> std::optional<json::File> {
    const auto found = is_reported(from) ? std::nullopt : modules.load_beside(path, span_of(from), "scene");
    if (!found) return std::nullopt;
    return json::File{*found, compilation.sources.contents(*found)};
  };
  std::vector<json::Problem> problems;
  auto layers = json::parse_layers({file, compilation.sources.contents(file)}, load, problems);
  for (const json::Problem& problem : problems) {
    if (!is_reported(problem.place))
      compilation.diagnostics.error(span_of(problem.place), problem.message).with_help(problem.help);
  }
  if (!layers) return std::nullopt;
  return json::merge(std::move(*layers));
}

}  // namespace

std::optional<std::vector<std::string>> read_agent_names(Compilation& compilation, Modules& modules, uint32_t file) {
  const std::optional<json::Value> root = read_scene(compilation, modules, file);
  if (!root) return std::nullopt;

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
