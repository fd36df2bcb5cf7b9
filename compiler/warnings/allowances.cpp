// `// ruse: allow NAME`, at the end of a line or alone on the line above it.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compiler/warnings/names.h"
#include "compiler/warnings/warnings.h"

namespace ruse::warnings {
namespace {

constexpr std::string_view marker = "ruse: allow";

// The names, with commas between them; whatever follows is the writer's reason.
std::vector<std::string_view> allowed_names(std::string_view comment) {
  std::vector<std::string_view> names;
  const size_t start = comment.find(marker);
  if (start == std::string_view::npos) return names;
  std::string_view rest = comment.substr(start + marker.size());
  const auto skip = [&](size_t count) { rest.remove_prefix(std::min(count, rest.size())); };
  for (bool has_more = true; has_more; skip(1)) {
    skip(rest.find_first_not_of(" \t"));
    names.push_back(rest.substr(0, rest.find_first_of(" \t,:;.*(\r\n")));
    skip(names.back().size());
    has_more = rest.starts_with(',');
  }
  return names;
}

syntax::Diagnostic unknown_name(syntax::Span span, std::string_view name) {
  std::string known;
  for (const std::string_view other : all_names) known += fmt::format("{}`{}`", known.empty() ? "" : ", ", other);
  return {.severity = syntax::Severity::warning,
          .span = span,
          .message =
              name.empty() ? "this does not say which warning to allow" : fmt::format("there is no warning `{}`", name),
          .help = "the warnings are " + known,
          .name = std::string(unknown_warning)};
}

}  // namespace

void apply_allowances(const syntax::Tree& tree, const syntax::Sources& sources, Warnings& warnings) {
  std::set<std::pair<uint32_t, std::string_view>> allowed;  // by line
  for (const syntax::Token& comment : tree.comments) {
    for (const std::string_view name : allowed_names(tree.text_of(comment))) {
      const uint32_t line = sources.position(tree.file, comment.begin).line;
      const uint32_t line_start = sources.line_start(tree.file, line);
      const bool stands_alone = tree.text.find_first_not_of(" \t", line_start) == comment.begin;
      allowed.emplace(line, name);
      if (stands_alone) allowed.emplace(sources.position(tree.file, comment.end).line + 1, name);
      if (std::find(all_names.begin(), all_names.end(), name) != all_names.end()) continue;
      const auto begin = static_cast<uint32_t>(name.data() - tree.text.data());
      warnings.push_back(unknown_name(
          {tree.file, name.empty() ? comment.begin : begin, begin + static_cast<uint32_t>(name.size())}, name));
    }
  }
  if (allowed.empty()) return;
  std::erase_if(warnings, [&](const syntax::Diagnostic& warning) {
    return allowed.contains({sources.position(warning.span).line, warning.name});
  });
}

}  // namespace ruse::warnings
