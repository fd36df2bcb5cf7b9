#include "tools/debug/script_files.h"

#include <fmt/format.h>

#include <filesystem>

#include "compiler/driver/files.h"
#include "compiler/syntax/decode.h"
#include "tools/common/files.h"

namespace ruse::tools {

// A whole build also fills the cache for the first edit.
ScriptFiles::ScriptFiles(const Target& target) : target_(target) {
  if (target.script) learn(compile_script(target));
}

void ScriptFiles::learn(const driver::Compilation& compilation) {
  watcher_.watch(compilation);
  const std::set<std::string> read(compilation.files_read.begin(), compilation.files_read.end());
  for (uint32_t file = 0; file < compilation.sources.count(); ++file) {
    const std::string& path = compilation.sources.path(file);
    if (read.contains(path))
      paths_[compilation.sources.name(file)] = std::filesystem::absolute(path).lexically_normal().string();
  }
}

std::string ScriptFiles::name_of(const std::string& path, const syntax::Sources& sources) {
  const std::string canonical = driver::canonical_path(path);
  const std::string slashed = '/' + std::filesystem::path(path).generic_string();
  std::string longest;
  for (uint32_t file = 0; file < sources.count(); ++file) {
    const std::string& name = sources.name(file);
    const auto known = paths_.find(name);
    if (known != paths_.end() && driver::canonical_path(known->second) == canonical) return name;
    if (known == paths_.end() && slashed.ends_with('/' + name) && name.size() > longest.size()) longest = name;
  }
  if (!longest.empty() && std::filesystem::path(path).is_absolute()) paths_[longest] = path;
  return longest;
}

std::optional<std::string> ScriptFiles::path_of(const syntax::Sources& sources, uint32_t file) const {
  std::vector<std::string> candidates;
  if (const auto known = paths_.find(sources.name(file)); known != paths_.end()) candidates.push_back(known->second);
  for (const std::string& folder : target_.folders)
    candidates.push_back(
        std::filesystem::absolute(std::filesystem::path(folder) / sources.name(file)).lexically_normal().string());
  for (const std::string& path : candidates) {
    // A recording may name anything, such as a pipe that would never end.
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) continue;
    syntax::Sources on_disk;
    syntax::Diagnostics ignored;
    const std::optional<uint32_t> read = syntax::read_source(on_disk, path, ignored);
    if (read && on_disk.contents(*read) == sources.contents(file)) return path;
  }
  return std::nullopt;
}

std::string ScriptFiles::send_edits() {
  if (!target_.script || target_.feed->tape()->is_closed()) return "";
  // It is asked after every tick, and a replay makes thousands of those in a second.
  if (game_link::Clock::now() < next_look_) return "";
  next_look_ = game_link::Clock::now() + std::chrono::milliseconds(5);
  const std::vector<std::string> saved = watcher_.poll();
  if (saved.empty()) return "";
  driver::Compilation compilation = compile_script(target_);
  learn(compilation);
  try {
    require_compiled(compilation);
    target_.feed->reload(std::move(compilation));
    return fmt::format("{} was saved, and the game has taken the new code.\n", file_name_of(saved.front()));
  } catch (const Failure& failure) {
    return fmt::format("{}\nNot reloaded: the old code goes on.\n", failure.what());
  }
}

}  // namespace ruse::tools
