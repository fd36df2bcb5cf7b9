// Has the editor tell of changes on the disk, as by another program or a checkout.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace ruse::lsp {

class Watchers {
 public:
  static void watch_workspace();
  // Adds the folders of those files that lie outside the roots. A folder stays watched until the session ends.
  void watch_outside(const std::vector<std::string>& roots, const std::vector<std::string>& files);

 private:
  std::set<std::string> folders_;
};

}  // namespace ruse::lsp
