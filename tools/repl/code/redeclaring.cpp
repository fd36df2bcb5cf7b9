// A typed declaration that has the name of an imported one. In a file it would only hide the other, and the module
// would go on running its own. At the prompt, the user wants to see the agents do the new thing.
#include <fmt/format.h>

#include <utility>

#include "compiler/syntax/parse.h"
#include "tools/repl/code/workspace.h"

namespace ruse::tools {

void Workspace::note_imported_names(const Draft& draft) {
  const syntax::Sources& sources = draft.compilation.sources;
  std::set<uint32_t> modules;
  for (const uint32_t own : draft.index.top_level(0)) modules.insert(draft.index.definitions[own].module_file);
  modules.erase(check::no_entry);
  modules.erase(0);
  std::set<std::string> paths;
  for (const uint32_t module : modules) paths.insert(sources.path(module));
  std::erase_if(imported_names_,
                [&](const auto& entry) { return draft.is_whole || paths.contains(sources_.path(entry.second)); });
  for (const uint32_t module : modules) {
    const uint32_t file = source_for(sources.path(module), sources.contents(module));
    for (const uint32_t entry : draft.index.top_level(module))
      imported_names_.emplace(draft.index.definitions[entry].name, file);
  }
}

std::vector<Workspace::Namesake> Workspace::namesakes_in(Draft& draft) {
  std::vector<Namesake> namesakes;
  for (const std::string& name : draft.declarations.new_names()) {
    std::map<std::string, std::shared_ptr<const syntax::Tree>> modules;
    for (auto [entry, end] = imported_names_.equal_range(name); entry != end; ++entry) {
      syntax::Diagnostics none;
      const std::shared_ptr<const syntax::Tree> module = syntax::parse(sources_, entry->second, none);
      if (draft.declarations.is_offered_by(*module, name)) modules[sources_.path(entry->second)] = module;
    }
    if (modules.size() == 1) namesakes.push_back({name, modules.begin()->first, modules.begin()->second});
    if (modules.size() > 1)
      draft.remarks.push_back(fmt::format("several modules have a `{}`, and each keeps its own", name));
  }
  return namesakes;
}

// Tries the new declarations in their modules; then there with the prompt's names in sight; and last in the prompt's
// own file, as they may be something else that happens to have the same name.
bool Workspace::check_in_modules(Draft& draft) {
  const std::vector<Namesake> namesakes = namesakes_in(draft);
  if (namesakes.empty()) return check_input(draft);

  Declarations hiding = draft.declarations;
  for (const Namesake& each : namesakes) draft.declarations.move_into(*each.module, each.module_path, each.name);
  bool fits = check_input(draft);
  if (!fits) {
    for (const Namesake& each : namesakes) draft.modules_importing_prompt.insert(each.module_path);
    fits = check_input(draft);
  }
  if (fits) {
    for (const Namesake& each : namesakes)
      draft.remarks.push_back(fmt::format("`{}` takes the place of the one in {}", each.name, each.module_path));
    return true;
  }

  const std::string misfit = draft.compilation.diagnostics.all().front().message;
  std::set<std::string> importing = std::exchange(draft.modules_importing_prompt, modules_importing_prompt_);
  std::swap(draft.declarations, hiding);
  if (check_input(draft)) {
    for (const Namesake& each : namesakes)
      draft.remarks.push_back(fmt::format("{} goes on with its own `{}`, since this one does not fit there: {}",
                                          each.module_path, each.name, misfit));
    return true;
  }
  // It is wrong anywhere. The errors to show are those from the module, where it sees the most names.
  draft.declarations = std::move(hiding);
  draft.modules_importing_prompt = std::move(importing);
  return check_input(draft);
}

}  // namespace ruse::tools
