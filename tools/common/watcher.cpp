#include "tools/common/watcher.h"

#include <algorithm>
#include <utility>

#include "tools/common/files.h"

namespace ruse::tools {
namespace {

constexpr std::chrono::milliseconds wait_for_more(2);
// An editor empties a file, or moves it away, before it writes. An empty file compiles, and would drop every agent.
constexpr std::chrono::milliseconds wait_for_contents(1000);
constexpr size_t files_in_turn = 64;

}  // namespace

void Watcher::watch(const driver::Compilation& compilation) {
  // A file that is known already keeps its stamp, so that a save during the compilation is not missed.
  for (const std::string& path : compilation.files_read) watch(path);
  for (const std::string& path : compilation.files_missed) watch(path);
  sources_.clear();
  for (uint32_t file = 0; file < compilation.sources.count(); ++file) {
    if (files_.contains(compilation.sources.path(file))) sources_.push_back(compilation.sources.path(file));
  }
  if (sources_.size() > files_in_turn) sources_.clear();
}

void Watcher::look_at(const std::string& path, File& file) {
  const FileStamp stamp = stamp_of(path);
  if (stamp == file.stamp) return;
  file = {stamp, Clock::now() + (stamp.size == 0 ? wait_for_contents : wait_for_more)};
  saved_.insert(path);
}

bool Watcher::is_settled() const {
  const Clock::time_point now = Clock::now();
  return std::ranges::all_of(saved_, [&](const std::string& path) { return now >= files_.at(path).settles_at; });
}

std::vector<std::string> Watcher::poll() {
  for (const std::string& path : sources_) look_at(path, files_.at(path));
  for (const std::string& path : saved_) look_at(path, files_.at(path));
  auto next = files_.upper_bound(last_in_turn_);
  for (size_t turn = 0; turn < std::min(files_in_turn, files_.size()); ++turn, ++next) {
    if (next == files_.end()) next = files_.begin();
    look_at(last_in_turn_ = next->first, next->second);
  }
  if (saved_.empty() || !is_settled()) return {};

  // Several files may have been saved together.
  for (auto& [path, file] : files_) look_at(path, file);
  if (!is_settled()) return {};
  const std::set<std::string> saved = std::exchange(saved_, {});
  return {saved.begin(), saved.end()};
}

}  // namespace ruse::tools
