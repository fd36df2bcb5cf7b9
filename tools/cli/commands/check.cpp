#include <fmt/core.h>

#include <set>

#include "compiler/driver/files.h"
#include "tools/cli/compiling.h"
#include "tools/common/escape.h"
#include "tools/terminal/diagnostics.h"

namespace ruse::tools {
namespace {

std::string place_as_json(const syntax::Sources& sources, syntax::Span span) {
  const syntax::Position begin = sources.position(span);
  const syntax::Position end = sources.position(span.file, span.end);
  return fmt::format(R"("file": {}, "line": {}, "column": {}, "end_line": {}, "end_column": {})",
                     json_string(sources.path(span.file)), begin.line, begin.column, end.line, end.column);
}

std::string diagnostic_as_json(const syntax::Diagnostic& diagnostic, const syntax::Sources& sources) {
  std::string notes;
  for (const syntax::Note& note : diagnostic.notes) {
    notes += fmt::format(R"({}{{{}, "message": {}}})", notes.empty() ? "" : ", ", place_as_json(sources, note.span),
                         json_string(note.message));
  }
  return fmt::format(R"({{{}, "severity": "{}", "name": {}, "message": {}, "help": {}, "notes": [{}]}})",
                     place_as_json(sources, diagnostic.span),
                     diagnostic.severity == syntax::Severity::error ? "error" : "warning", json_string(diagnostic.name),
                     json_string(diagnostic.message), json_string(diagnostic.help), notes);
}

class Check : public Command {
  void describe(Options& options) override {
    options.add("PATH", paths_, "Source files, or folders of them").required = true;
    options.add("--json", json_, "Print the diagnostics as JSON, on standard output");
    options.add("--werror", warnings_fail_, "Fail on a warning too");
    add_import_option(options, compiler_.import_folders);
  }

  bool run() override {
    // Some limits, such as an agent's size, are found only by the later stages.
    compiler_.lowering.tests = true;
    compiler_.optimise = false;
    for (const std::string& path : find_sources_or_fail(paths_)) report(driver::compile(path, compiler_));
    if (json_) {
      Console::out.line(
          fmt::format(R"({{"errors": {}, "warnings": {}, "diagnostics": [{}]}})", errors_, warnings_, rows_));
    }
    return errors_ == 0 && (warnings_ == 0 || !warnings_fail_);
  }

  void report(const driver::Compilation& compilation) {
    const syntax::Sources& sources = compilation.sources;
    errors_ += compilation.diagnostics.error_count();
    warnings_ += compilation.diagnostics.warning_count();
    for (const syntax::Diagnostic& diagnostic : compilation.diagnostics.all()) {
      if (is_repeat(diagnostic, sources)) {
        --(diagnostic.severity == syntax::Severity::error ? errors_ : warnings_);
      } else if (json_) {
        rows_ += (rows_.empty() ? "\n  " : ",\n  ") + diagnostic_as_json(diagnostic, sources);
      } else {
        Console::err.write(syntax::render(diagnostic, sources, diagnostic_colour()));
      }
    }
    if (const size_t dropped = compilation.diagnostics.dropped_count(); dropped > 0 && !json_) {
      Console::err.line(fmt::format("{}: and {} more", sources.path(0), dropped));
    }
  }

  // A module's mistake would be found again through each file that imports it.
  bool is_repeat(const syntax::Diagnostic& diagnostic, const syntax::Sources& sources) {
    const std::string file = driver::canonical_path(sources.path(diagnostic.span.file));
    return !seen_.insert(fmt::format("{}:{}:{}", file, diagnostic.span.begin, diagnostic.message)).second;
  }

  std::vector<std::string> paths_;
  bool json_ = false;
  bool warnings_fail_ = false;
  driver::Options compiler_;

  std::set<std::string> seen_;
  std::string rows_;
  size_t errors_ = 0;
  size_t warnings_ = 0;
};

const Registration<Check> check_command("check", "Report errors and warnings");

}  // namespace
}  // namespace ruse::tools
