#include "tools/cli/watcher.h"

#include <utility>

#include "tools/common/files.h"

namespace ruse::tools {
namespace {

constexpr std::chrono::milliseconds wait_for_more(2);
// An editor empties a file, or moves it away, before it writes. An empty file compiles, and would drop every agent.
constexpr std::chrono::milliseconds wait_for_contents(1000);

}  // namespace

void Watcher::watch(const driver::Compilation& compilation) {
  // A file that is known already keeps its stamp, so that a save during the compilation is not missed.
  for (const std::string& path : compilation.files_read) watch(path);
  for (const std::string& path : compilation.files_missed) watch(path);
}

bool Watcher::poll() {
  const Clock::time_point now = Clock::now();
  bool is_settled = true;
  for (auto& [path, file] : files_) {
    if (const FileStamp stamp = stamp_of(path); stamp != file.stamp) {
      file = {stamp, now + (stamp.size == 0 ? wait_for_contents : wait_for_more)};
      has_changed_ = true;
    }
    is_settled = is_settled && now >= file.settles_at;
  }
  return is_settled && std::exchange(has_changed_, false);
}

}  // namespace ruse::tools
