// `// ruse: allow NAME`, at the end of a line or alone on the line above it.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/syntax/allowance.h"
#include "compiler/warnings/names.h"
#include "compiler/warnings/warnings.h"

namespace ruse::warnings {
namespace {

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
    for (const std::string_view name : syntax::allowed_warnings(tree.text_of(comment))) {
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
