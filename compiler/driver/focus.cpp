#include "compiler/driver/focus.h"

#include <algorithm>
#include <map>

#include "compiler/check/index.h"

namespace ruse::driver {
namespace {

// Leaving out fewer would save a few milliseconds, and the main file's warnings would be lost for that.
constexpr size_t fewest_left_out = 16;

}  // namespace

Compilation Focus::compile(const std::string& path, const Options& options, const std::set<std::string>& names,
                           const std::vector<std::string>& saved) {
  if (path != path_) outline_.reset();
  path_ = path;
  options_ = options;
  names_ = names;
  modules_checked_ = 0;
  if (std::optional<Compilation> part = outline_ ? compile_after_edits(saved) : std::nullopt) return std::move(*part);
  return compile_after_whole_check();
}

void Focus::start_prompt(const std::string& path, check::Outline outline) {
  path_ = path;
  outline_ = std::move(outline);
  is_for_prompt_ = true;
}

std::optional<Compilation> Focus::check_for_prompt(const Options& options, const std::set<std::string>& words,
                                                   const std::vector<std::string>& edited_files) {
  options_ = options;
  options_.last_stage = Stage::check;
  names_ = words;
  modules_checked_ = 0;
  return outline_ && is_worth_leaving_out(needed_to_run()) ? compile_after_edits(edited_files) : std::nullopt;
}

bool Focus::is_worth_leaving_out(const ModuleSet& needed) const {
  return needed.size() + fewest_left_out <= outline_->modules.size();
}

Compilation Focus::compile_after_whole_check() {
  Options checking = options_;
  checking.last_stage = Stage::check;
  checking.outline = &outline_.emplace();
  Compilation whole = driver::compile(path_, checking);
  modules_checked_ += outline_->modules.size();
  if (!whole.succeeded()) {
    outline_.reset();
    return whole;
  }

  const ModuleSet needed = needed_to_run();
  if (is_worth_leaving_out(needed)) {
    check::Outline unused;
    Compilation part = compile_part(needed, options_.last_stage, unused);
    if (part.succeeded()) {
      part.files_read = std::move(whole.files_read);
      part.files_missed = std::move(whole.files_missed);
      // They are all about the main file, which has the same number in both.
      for (syntax::Diagnostic warning : whole.diagnostics.all()) {
        std::erase_if(warning.notes, [](const syntax::Note& note) { return note.span.file != 0; });
        part.diagnostics.add(std::move(warning));
      }
      return part;
    }
  }
  outline_.reset();
  generate(whole, options_);
  return whole;
}

std::optional<Compilation> Focus::compile_after_edits(const std::vector<std::string>& saved) {
  ModuleSet edited;
  for (const std::string& file : saved) {
    const auto is_in_file = [&](const auto& entry) { return entry.second.file == file; };
    const auto module = std::ranges::find_if(outline_->modules, is_in_file);
    // It is the main file, a spreadsheet or the project's file; or a new one, which may hide a module.
    if (module == outline_->modules.end() || (module->first.empty() && !is_for_prompt_)) return std::nullopt;
    edited.insert(module->first);
  }

  ModuleSet checked = affected_by(edited);
  ModuleSet needed = needed_to_run();
  checked.insert(needed.begin(), needed.end());
  // Code for a few more types costs less than a second check.
  const bool is_small = checked.size() < needed.size() + fewest_left_out;
  check::Outline found;
  Compilation part = compile_part(checked, is_small ? options_.last_stage : Stage::check, found);
  if (!part.succeeded()) return std::nullopt;
  for (const std::string& module : edited) {
    if (module.empty()) continue;
    const auto now = found.modules.find(module);
    check::ModuleOutline& known = outline_->modules.at(module);
    if (now == found.modules.end() || now->second.surface != known.surface) return std::nullopt;
    known.names = now->second.names;
    known.exports = now->second.exports;
  }
  // A name that has moved from one import to another changes what its users use.
  for (const auto& [module, now] : found.modules) outline_->modules.at(module).uses = now.uses;

  needed = needed_to_run();
  if (is_small && std::ranges::includes(checked, needed)) return part;
  part = compile_part(needed, options_.last_stage, found);
  return part.succeeded() ? std::optional(std::move(part)) : std::nullopt;
}

Compilation Focus::compile_part(const ModuleSet& modules, Stage last_stage, check::Outline& outline) {
  Options options = options_;
  options.last_stage = last_stage;
  options.warnings = false;
  options.outline = &outline;
  if (options.index != nullptr) *options.index = {};
  options.skips_import = [&](const std::string& importer, const std::string& import) {
    const auto known = outline_->modules.find(importer);
    if (known == outline_->modules.end()) return true;
    const auto imported = known->second.imports.find(import);
    // A new import is loaded, and changes the module's surface.
    return imported != known->second.imports.end() && !modules.contains(imported->second);
  };
  Compilation part = driver::compile(path_, options);
  modules_checked_ += outline.modules.size();
  return part;
}

Focus::ModuleSet Focus::needed_to_run() const {
  ModuleSet needed{""};
  bool has_agent = false;
  for (const auto& [path, module] : outline_->modules) {
    const auto is_named = [&](const std::string& name) { return names_.contains(name); };
    const bool has_named_agent = std::ranges::any_of(module.agents, is_named);
    has_agent |= has_named_agent;
    const bool is_mentioned = std::ranges::any_of(module.names, is_named) ||
                              (is_for_prompt_ && std::ranges::any_of(module.exports, is_named));
    if (has_named_agent || is_mentioned || module.reaches_others) needed.insert(path);
  }
  if (!has_agent) needed.insert(outline_->last_with_agents);
  return with_all_that_they_need(std::move(needed));
}

Focus::ModuleSet Focus::affected_by(const ModuleSet& edited) const {
  std::multimap<std::string_view, std::string_view> users;
  ModuleSet affected;
  for (const auto& [path, module] : outline_->modules) {
    for (const std::string& used : module.uses) users.emplace(used, path);
    for (const auto& [written, imported] : module.imports) {
      // The edit may use an import that was unused, and a name that it adds may make one of an importer's ambiguous.
      // A prompt's words say which imports its own file may use.
      if (edited.contains(path) && !path.empty()) affected.insert(imported);
      if (edited.contains(imported)) affected.insert(path);
    }
  }
  ModuleSet changed = edited;
  for (std::vector<std::string_view> open(edited.begin(), edited.end()); !open.empty();) {
    const std::string_view module = open.back();
    open.pop_back();
    for (auto [user, end] = users.equal_range(module); user != end; ++user) {
      if (changed.emplace(user->second).second) open.push_back(user->second);
    }
  }
  affected.merge(changed);
  return with_all_that_they_need(std::move(affected));
}

// With its first importer, each module has the place among the others that it has in the whole. The order of the agent
// types, and so of their ticks, follows from that.
Focus::ModuleSet Focus::with_all_that_they_need(ModuleSet modules) const {
  for (std::vector<std::string> open(modules.begin(), modules.end()); !open.empty();) {
    const check::ModuleOutline& module = outline_->modules.at(open.back());
    open.pop_back();
    const auto add = [&](const std::string& needed) {
      if (modules.insert(needed).second) open.push_back(needed);
    };
    std::ranges::for_each(module.uses, add);
    add(module.first_importer);
  }
  return modules;
}

}  // namespace ruse::driver
