#include "tools/simulation/changes.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/common/text.h"

namespace ruse::tools {
namespace {

const char* verb_of(ruse_change_kind kind) {
  switch (kind) {
    case RUSE_CHANGE_KEPT: return "kept";
    case RUSE_CHANGE_RESTARTED: return "restarted";
    case RUSE_CHANGE_DROPPED: return "dropped";
    case RUSE_CHANGE_ADDED: return "added";
  }
  return "";
}

const char* noun_of(ruse_change_subject subject) {
  switch (subject) {
    case RUSE_SUBJECT_FRAME: return "";
    case RUSE_SUBJECT_KEY: return "key ";
    case RUSE_SUBJECT_VARIABLE: return "variable ";
    case RUSE_SUBJECT_EVENT: return "pending event ";
    case RUSE_SUBJECT_TIMER: return "the timer of ";
    case RUSE_SUBJECT_AGENT: return "agent ";
  }
  return "";
}

}  // namespace

void ChangeReport::on_change(Simulation& /*simulation*/, const ruse_change& change) {
  // That values are kept goes without saying.
  if (change.kind == RUSE_CHANGE_KEPT && change.subject != RUSE_SUBJECT_FRAME) return;
  std::vector<std::string>& names = names_[change.kind];
  const std::string name = std::string(noun_of(change.subject)) + change.name;
  if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
}

std::vector<std::string> ChangeReport::take_lines() {
  std::vector<std::string> lines;
  for (const auto& [kind, names] : names_) lines.push_back(fmt::format("{} {}", verb_of(kind), joined(names, ", ")));
  names_.clear();
  return lines;
}

}  // namespace ruse::tools
