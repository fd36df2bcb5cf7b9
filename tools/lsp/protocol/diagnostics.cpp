// Errors and warnings, and their quick fixes.
#include <fmt/format.h>

#include <set>

#include "tools/lsp/protocol/requests.h"

namespace ruse::lsp {
namespace {

constexpr int error_severity = 1;
constexpr int warning_severity = 2;
constexpr int unnecessary_tag = 1;

Json related(const Workspace& workspace, const Analysis& analysis, syntax::Span span, const std::string& message) {
  return object({{"location", workspace.location(analysis, span)}, {"message", message}});
}

Json encode(const Workspace& workspace, const Analysis& analysis, const syntax::Diagnostic& diagnostic) {
  const bool is_error = diagnostic.severity == syntax::Severity::error;
  Json json = object({{"range", analysis.range(diagnostic.span)},
                      {"severity", is_error ? error_severity : warning_severity},
                      {"source", "ruse"},
                      {"message", diagnostic.message + (diagnostic.help.empty() ? "" : "\nhelp: " + diagnostic.help)}});
  if (!diagnostic.name.empty()) json["code"] = diagnostic.name;
  if (diagnostic.name.starts_with("unused")) json["tags"].push_back(unnecessary_tag);
  for (const syntax::Note& note : diagnostic.notes) {
    json["relatedInformation"].push_back(related(workspace, analysis, note.span, note.message));
  }
  return json;
}

// The import in the main file that leads to `file`, directly or through other modules.
syntax::Span import_leading_to(const Analysis& analysis, uint32_t file) {
  std::vector<uint32_t> pending{file};
  std::set<uint32_t> seen{file};
  for (size_t next = 0; next < pending.size(); ++next) {
    for (const auto& [path, used] : analysis.index().file_uses) {
      if (used != pending[next]) continue;
      if (path.file == main_file) return path;
      if (seen.insert(path.file).second) pending.push_back(path.file);
    }
    for (const check::Definition& definition : analysis.index().definitions) {
      if (definition.module_file != pending[next]) continue;
      if (definition.span.file == main_file) return definition.span;
      if (seen.insert(definition.span.file).second) pending.push_back(definition.span.file);
    }
  }
  return {};
}

syntax::Diagnostic seen_from_import(const Analysis& analysis, const syntax::Diagnostic& error) {
  return {.span = import_leading_to(analysis, error.span.file),
          .message = analysis.brief_place(error.span) + ": " + error.message,
          .help = error.help,
          .notes = {{error.span, error.message}}};
}

std::string title_of_fix(const Analysis& analysis, const syntax::Diagnostic& diagnostic) {
  const syntax::Edit& edit = diagnostic.fix.front();
  const std::string_view old_text = analysis.sources().text(edit.span);
  const auto is_short = [](std::string_view text) { return text.size() <= 40 && text.find('\n') == std::string::npos; };
  if (diagnostic.fix.size() > 1 || !is_short(old_text) || !is_short(edit.replacement)) {
    return "Fix: " + (diagnostic.help.empty() ? diagnostic.message : diagnostic.help);
  }
  if (old_text.empty()) return fmt::format("Insert `{}`", edit.replacement);
  if (edit.replacement.empty()) return fmt::format("Remove `{}`", old_text);
  return fmt::format("Change `{}` to `{}`", old_text, edit.replacement);
}

// A comment on the line above, indented alike. If there is one already, the name joins it.
syntax::Edit silencing(const Analysis& analysis, const syntax::Diagnostic& warning) {
  constexpr std::string_view opening = "// ruse: allow ";
  const auto indent_of = [](std::string_view text) { return text.substr(0, text.find_first_not_of(" \t")); };
  const syntax::Sources& sources = analysis.sources();
  const uint32_t line = sources.position(warning.span).line;
  const std::string_view above = line > 1 ? sources.line_text(main_file, line - 1) : "";
  if (above.substr(indent_of(above).size()).starts_with(opening)) {
    const auto place =
        static_cast<uint32_t>(sources.line_start(main_file, line - 1) + indent_of(above).size() + opening.size());
    return {{main_file, place, place}, warning.name + ", "};
  }
  const uint32_t start = sources.line_start(main_file, line);
  return {{main_file, start, start},
          fmt::format("{}{}{}\n", indent_of(sources.line_text(main_file, line)), opening, warning.name)};
}

Json quick_fix(const Request& request, const Analysis& analysis, const syntax::Diagnostic& diagnostic,
               const std::string& title, const std::vector<syntax::Edit>& edits) {
  Json change;
  for (const syntax::Edit& edit : edits) {
    change["changes"][request.workspace.uri(analysis, edit.span.file)].push_back(
        TextEdit{analysis.range(edit.span), edit.replacement});
  }
  if (!request.abilities.action_literals)
    return object({{"title", title}, {"command", fix_command}, {"arguments", Json::array({change})}});
  return object({{"title", title},
                 {"kind", "quickfix"},
                 {"diagnostics", Json::array({encode(request.workspace, analysis, diagnostic)})},
                 {"edit", change}});
}

}  // namespace

Json diagnostics_of(const Workspace& workspace, const Analysis& analysis) {
  Json list = Json::array();
  std::set<uint32_t> broken_modules;
  for (const syntax::Diagnostic& diagnostic : analysis.diagnostics().all()) {
    if (diagnostic.span.file == main_file) {
      list.push_back(encode(workspace, analysis, diagnostic));
    } else if (diagnostic.severity == syntax::Severity::error && broken_modules.insert(diagnostic.span.file).second) {
      list.push_back(encode(workspace, analysis, seen_from_import(analysis, diagnostic)));
    }
  }
  return list;
}

Json answer_code_actions(const Request& request) {
  Json actions = Json::array();
  const Json& only = find(request.parameters, {"context", "only"});
  // Kinds form a tree, whose root is the empty one.
  if (!only.empty() && !holds(only, "quickfix") && !holds(only, "")) return actions;
  const Abilities& abilities = request.abilities;
  if (!abilities.action_literals && !abilities.applies_edits) return actions;

  const std::shared_ptr<Analysis> analysis = request.analysis();
  const Range wanted = request.range();
  for (const syntax::Diagnostic& diagnostic : analysis->diagnostics().all()) {
    if (diagnostic.span.file != main_file) continue;
    // Anywhere on its lines will do.
    const Range range = analysis->range(diagnostic.span);
    if (range.end.line < wanted.start.line || range.start.line > wanted.end.line) continue;
    if (!diagnostic.fix.empty()) {
      actions.push_back(quick_fix(request, *analysis, diagnostic, title_of_fix(*analysis, diagnostic), diagnostic.fix));
      if (abilities.action_literals && abilities.preferred_actions) actions.back()["isPreferred"] = true;
    }
    if (!diagnostic.name.empty()) {
      actions.push_back(quick_fix(request, *analysis, diagnostic,
                                  fmt::format("Allow `{}` on this line", diagnostic.name),
                                  {silencing(*analysis, diagnostic)}));
    }
  }
  return actions;
}

}  // namespace ruse::lsp
