#include "tools/simulation/changes.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/common/text.h"

namespace ruse::tools {
namespace {

const char* noun_of(ruse_change_subject subject) {
  switch (subject) {
    case RUSE_SUBJECT_FRAME: return "";
    case RUSE_SUBJECT_KEY: return "key ";
    case RUSE_SUBJECT_VARIABLE: return "variable ";
    case RUSE_SUBJECT_EVENT: return "pending event ";
    case RUSE_SUBJECT_TIMER: return "the timer of ";
    case RUSE_SUBJECT_AGENT: return "agent ";
    case RUSE_SUBJECT_PART: return "part of ";
  }
  return "";
}

}  // namespace

std::optional<ChangeReport::Line> ChangeReport::line_for(const ruse_change& change) {
  switch (change.kind) {
    case RUSE_CHANGE_KEPT:
      if (change.subject == RUSE_SUBJECT_KEY && change.start_edited) return Line::not_tuned;
      // That other values are kept goes without saying.
      return change.subject == RUSE_SUBJECT_FRAME ? std::optional(Line::kept) : std::nullopt;
    case RUSE_CHANGE_RESTARTED:
      if (change.subject == RUSE_SUBJECT_AGENT) return Line::revived;
      return change.subject == RUSE_SUBJECT_KEY ? Line::tuned : Line::restarted;
    case RUSE_CHANGE_DROPPED: return Line::dropped;
    case RUSE_CHANGE_ADDED: return Line::added;
  }
  return std::nullopt;
}

std::string ChangeReport::text_of(Line line, const std::vector<std::string>& names) {
  std::string list = joined(names, ", ");
  const bool is_one = names.size() == 1;
  switch (line) {
    case Line::kept: return "kept " + list;
    case Line::restarted: return "restarted " + list;
    case Line::dropped: return "dropped " + list;
    case Line::added: return "added " + list;
    case Line::tuned: return fmt::format("tuned {}, which took the new starting value{}", list, is_one ? "" : "s");
    case Line::revived: return fmt::format("{} had stopped, and start{} afresh", list, is_one ? "s" : "");
    case Line::not_tuned:
      return fmt::format(
          "kept {0} in spite of the new starting value{1}: a script assigns {2}, or the game has set {2}", list,
          is_one ? "" : "s", is_one ? "it" : "them");
  }
  return list;
}

void ChangeReport::on_change(Simulation& /*simulation*/, const ruse_change& change) {
  const std::optional<Line> line = line_for(change);
  if (!line) return;
  std::vector<std::string>& names = names_[*line];
  const std::string name = std::string(noun_of(change.subject)) + change.name;
  if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
}

std::vector<std::string> ChangeReport::take_lines() {
  std::vector<std::string> lines;
  lines.reserve(names_.size());
  for (const auto& [line, names] : names_) lines.push_back(text_of(line, names));
  names_.clear();
  return lines;
}

void ChangeReport::forget(ruse_change_kind kind) {
  names_.erase(*line_for({.kind = kind, .subject = RUSE_SUBJECT_FRAME}));
}

}  // namespace ruse::tools
