#include "tools/lsp/protocol/watchers.h"

#include <algorithm>
#include <filesystem>

#include "tools/lsp/protocol/messages.h"
#include "tools/lsp/workspace/uri.h"

namespace ruse::lsp {
namespace {

void register_watchers(const std::string& id, const Json& watchers) {
  const Json registration = object({{"id", id},
                                    {"method", "workspace/didChangeWatchedFiles"},
                                    {"registerOptions", object({{"watchers", watchers}})}});
  send_request("client/registerCapability", object({{"registrations", Json::array({registration})}}));
}

Json watcher_of(const Json& pattern) { return object({{"globPattern", pattern}}); }

}  // namespace

void Watchers::watch_workspace() {
  // When a folder is moved or deleted, an editor may tell only of the folder, and not of the files in it.
  constexpr int only_deletions = 4;
  const Json folders = object({{"globPattern", "**/*"}, {"kind", only_deletions}});
  register_watchers("workspace", Json::array({watcher_of("**/*.ruse"), watcher_of("**/ruse.json"),
                                              watcher_of("**/*.{csv,tsv}"), folders}));
}

void Watchers::watch_outside(const std::vector<std::string>& roots, const std::vector<std::string>& files) {
  namespace fs = std::filesystem;
  Json watchers = Json::array();
  for (const std::string& file : files) {
    const fs::path folder = fs::path(file).lexically_normal().parent_path();
    const auto is_inside = [&](const std::string& root) {
      // No way leads from one drive to another.
      const fs::path way = folder.lexically_relative(root);
      return !way.empty() && *way.begin() != "..";
    };
    if (!folder.is_absolute() || std::ranges::any_of(roots, is_inside) || !folders_.insert(folder.string()).second)
      continue;
    watchers.push_back(
        watcher_of(object({{"baseUri", uri_of_path(folder.string())}, {"pattern", "{*.ruse,ruse.json,*.csv,*.tsv}"}})));
  }
  if (!watchers.empty()) register_watchers("outside-" + std::to_string(folders_.size()), watchers);
}

}  // namespace ruse::lsp
