// Writes DOT. Whatever comes from a script goes in as a label, and is only ever text there.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ruse::tools {

class Dot {
 public:
  // A node, or a cluster with one of its nodes for edges to hold on to.
  struct Spot {
    std::string node;
    std::string cluster;
  };

  Dot();

  // The title is bold, and the lines stand below it.
  Spot node(std::string_view title, const std::vector<std::string>& lines, std::string_view style);
  Spot point();
  // Nodes go into the cluster until it is closed. Returns its name.
  std::string open(std::string_view title, const std::vector<std::string>& lines, std::string_view style);
  void close();
  void edge(const Spot& from, const Spot& to, const std::vector<std::string>& lines, std::string_view style = {});

  std::string finish() const { return text_ + edges_ + "}\n"; }

 private:
  std::string margin() const { return std::string(2 * depth_, ' '); }

  std::string text_;
  std::string edges_;  // come last, since an edge would pull a node into the cluster where it is written
  size_t depth_ = 1;
  size_t names_ = 0;
};

}  // namespace ruse::tools
