#include "tools/cli/source_lines.h"

#include <algorithm>

#include "compiler/driver/files.h"
#include "compiler/driver/project.h"
#include "compiler/driver/standard_library.h"
#include "compiler/syntax/decode.h"

namespace ruse::tools {
namespace {

// Nearest first, without hidden ones. The current folder may be a whole disk, so only so many entries are looked at.
std::vector<std::filesystem::path> folders_below_current() {
  size_t entries_left = 20'000;
  std::vector<std::filesystem::path> folders{"."};
  std::error_code ignored;
  for (size_t next = 0; next < folders.size(); ++next) {
    for (std::filesystem::directory_iterator entry(folders[next], ignored), end; entry != end && entries_left > 0;
         entry.increment(ignored), --entries_left) {
      if (!entry->is_symlink(ignored) && entry->is_directory(ignored) &&
          !entry->path().filename().string().starts_with('.'))
        folders.push_back(entry->path());
    }
  }
  return folders;
}

}  // namespace

SourceLines::SourceLines(const std::string& image_path, const std::vector<std::string>& import_folders)
    : roots_(import_folders.begin(), import_folders.end()), folders_below_(folders_below_current()) {
  for (const std::string& place : {image_path, std::string(".")}) {
    driver::Compilation ignored;
    if (const std::optional<driver::Project> project = driver::find_project(place, ignored)) {
      roots_.emplace_back(project->folder);
      roots_.insert(roots_.end(), project->import_folders.begin(), project->import_folders.end());
    }
    roots_.push_back(std::filesystem::path(place).parent_path());
  }
}

std::string SourceLines::operator()(std::string_view file, uint32_t line) {
  const auto [entry, is_new] = numbers_.try_emplace(std::string(file));
  if (is_new) entry->second = find(entry->first);
  return entry->second ? std::string(sources_.line_text(*entry->second, line)) : "";
}

std::optional<uint32_t> SourceLines::find(const std::string& name) {
  if (roots_.empty()) return driver::find_file(sources_, name);
  for (const driver::StandardModule& module : driver::standard_library()) {
    if (module.path == name) return sources_.add(name, std::string(module.text));
  }
  // Bytecode may come from anywhere, and name any file or device.
  const std::optional<std::filesystem::path> path = driver::is_source_name(name) ? locate(name) : std::nullopt;
  syntax::Diagnostics ignored;
  return path ? syntax::read_source(sources_, path->string(), ignored) : std::nullopt;
}

std::optional<std::filesystem::path> SourceLines::locate(const std::filesystem::path& name) {
  const auto holds_it = [&](const std::filesystem::path& folder) {
    return !driver::peek_file((folder / name).string(), 1).empty();
  };
  if (const auto root = std::ranges::find_if(roots_, holds_it); root != roots_.end()) return *root / name;
  // As after `ruse build ai/boss.ruse -o boss.rbc`. Of several namesakes, none is shown, since it might be the wrong
  // one.
  if (std::ranges::count_if(folders_below_, holds_it) != 1) return std::nullopt;
  return *std::ranges::find_if(folders_below_, holds_it) / name;
}

}  // namespace ruse::tools
