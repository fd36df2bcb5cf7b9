#include "tools/graph/dot.h"

#include <fmt/format.h>

#include "compiler/syntax/utf8.h"
#include "tools/common/escape.h"

namespace ruse::tools {
namespace {

// For an HTML-like label, in which Graphviz still reads a backslash as an escape. It also limits a label's length.
std::string label_text(std::string_view text) {
  constexpr size_t longest = 72;
  size_t end = 0;
  for (size_t count = 0; count < longest && end < text.size(); ++count)
    end += syntax::first_character(text.substr(end)).size;
  std::string shown;
  for (const char byte : xml_text(printable(text.substr(0, end)))) {
    if (byte == '\\') shown += '\\';
    shown += byte;
  }
  return end < text.size() ? shown + "…" : shown;
}

std::string label_of(std::string_view title, const std::vector<std::string>& lines) {
  std::string label = title.empty() ? "" : "<b>" + label_text(title) + "</b>";
  for (const std::string& line : lines) {
    if (line.empty()) continue;
    if (!label.empty()) label += "<br/>";
    label += title.empty() ? label_text(line) : R"(<font point-size="10">)" + label_text(line) + "</font>";
  }
  return label.empty() ? R"("")" : "<" + label + ">";
}

}  // namespace

Dot::Dot() {
  text_ = R"(digraph ruse {
  graph [rankdir=LR, compound=true, fontname=Helvetica, fontsize=14, nodesep=0.3, ranksep=0.45, pad=0.2];
  node [shape=box, style="rounded,filled", fontname=Helvetica, fontsize=12, margin="0.16,0.08", color="#8792a2", fillcolor=white];
  edge [fontname=Helvetica, fontsize=10, color="#697386", fontcolor="#3c4257", arrowsize=0.7];
)";
}

Dot::Spot Dot::node(std::string_view title, const std::vector<std::string>& lines, std::string_view style) {
  Spot spot{fmt::format("n{}", ++names_)};
  text_ += fmt::format("{}{} [label={}, {}];\n", margin(), spot.node, label_of(title, lines), style);
  return spot;
}

Dot::Spot Dot::point() { return node("", {}, R"(shape=point, width=0.12, color="#3c4257", fillcolor="#3c4257")"); }

std::string Dot::open(std::string_view title, const std::vector<std::string>& lines, std::string_view style) {
  std::string name = fmt::format("cluster{}", ++names_);
  text_ += fmt::format("{}subgraph {} {{\n", margin(), name);
  ++depth_;
  text_ += fmt::format("{}graph [label={}, fontsize=12, {}];\n", margin(), label_of(title, lines), style);
  return name;
}

void Dot::close() {
  --depth_;
  text_ += margin() + "}\n";
}

void Dot::edge(const Spot& from, const Spot& to, const std::vector<std::string>& lines, std::string_view style) {
  std::string attributes = "label=" + label_of("", lines);
  if (!style.empty()) attributes += fmt::format(", {}", style);
  if (from.node != to.node) {
    if (!from.cluster.empty()) attributes += ", ltail=" + from.cluster;
    if (!to.cluster.empty()) attributes += ", lhead=" + to.cluster;
  }
  edges_ += fmt::format("  {} -> {} [{}];\n", from.node, to.node, attributes);
}

}  // namespace ruse::tools
