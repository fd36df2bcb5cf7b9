#include "tools/common/names.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/check/names/speller.h"
#include "compiler/syntax/utf8.h"
#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "vm/format/tails.h"

namespace ruse::tools {
namespace {

bool is_private(const model::Program& program, vm::NameKind kind, const std::string& full_name) {
  return std::ranges::any_of(program.names, [&](const model::GameName& name) {
    return name.is_private && name.kind == kind && name.full_name == full_name;
  });
}

}  // namespace

NameMatch::NameMatch(std::string_view written) : written_(syntax::to_nfc(written)) {}

bool NameMatch::fits(const std::string& full_name) const {
  return !written_.empty() && vm::fit(full_name.c_str(), written_.c_str()) != 0;
}

void NameMatch::consider(size_t row, const std::string& full_name, bool is_private) {
  if (!fits(full_name)) return;
  const vm::Fit fit = vm::fit(full_name.c_str(), written_.c_str());
  const uint64_t rank = fit + (is_private && fit < vm::whole_name ? 0 : uint64_t{1} << 32);
  if (rank > best_rank_) {
    best_rank_ = rank;
    best_row_ = static_cast<uint32_t>(row);
    best_names_.clear();
  }
  if (rank == best_rank_ && std::ranges::count(best_names_, full_name) == 0) best_names_.push_back(full_name);
}

std::optional<uint32_t> NameMatch::result() const {
  if (best_names_.size() > 1)
    throw Failure(
        fmt::format("`{}` could mean `{}`; give more of its name", printable(written_), joined(best_names_, "` or `")));
  return best_names_.empty() ? std::nullopt : std::optional(best_row_);
}

std::string suggestion(std::string_view written, const std::vector<std::string>& names) {
  check::Speller speller(written);
  for (const std::string& name : names) speller.consider(name);
  return speller.best().empty() ? "" : fmt::format("; did you mean `{}`?", speller.best());
}

std::vector<const model::Behaviour*> find_versions(const model::Program& program, std::string_view name) {
  NameMatch match(name);
  for (size_t row = 0; row < program.behaviours.size(); ++row) {
    const std::string& full_name = program.behaviours[row]->full_declared_name;
    if (match.fits(full_name)) match.consider(row, full_name, is_private(program, vm::NameKind::behaviour, full_name));
  }
  std::vector<const model::Behaviour*> versions;
  if (const std::optional<uint32_t> first = match.result()) {
    for (const model::Behaviour* behaviour : program.behaviours) {
      if (behaviour->full_declared_name == program.behaviours[*first]->full_declared_name)
        versions.push_back(behaviour);
    }
  }
  return versions;
}

const model::Agent* find_agent(const model::Program& program, std::string_view name) {
  NameMatch match(name);
  for (size_t row = 0; row < program.agents.size(); ++row) {
    const std::string& full_name = program.agents[row]->full_name;
    if (match.fits(full_name)) match.consider(row, full_name, is_private(program, vm::NameKind::agent, full_name));
  }
  const std::optional<uint32_t> row = match.result();
  return row ? program.agents[*row] : nullptr;
}

std::vector<const model::Behaviour*> require_behaviour(const model::Program& program, std::string_view name) {
  if (auto versions = find_versions(program, name); !versions.empty()) return versions;
  constexpr size_t most_listed = 12;
  std::vector<std::string> names;
  std::vector<std::string> own;
  for (const model::Behaviour* behaviour : program.behaviours) {
    names.push_back(behaviour->declared_name);
    const bool decides = behaviour->kind >= model::Behaviour::Kind::goal;
    if (behaviour->span.file == 0 && decides && !behaviour->is_copy && own.size() < most_listed)
      own.push_back(behaviour->name);
  }
  for (const model::Agent* agent : program.agents) names.push_back(agent->name);
  std::string help = suggestion(name, names);
  if (help.empty() && !own.empty()) help = "; those that decide are " + joined(own, ", ");
  throw Failure(fmt::format("there is no behaviour or agent `{}`{}", printable(name), help));
}

}  // namespace ruse::tools
