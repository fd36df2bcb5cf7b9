#include <fmt/format.h>

#include <set>

#include "compiler/driver/cache.h"
#include "compiler/driver/files.h"
#include "tools/cli/compiling.h"
#include "tools/cli/project.h"
#include "tools/common/json.h"
#include "tools/terminal/diagnostics.h"

namespace ruse::tools {
namespace {

Json place_as_json(const syntax::Sources& sources, syntax::Span span) {
  const syntax::Position begin = sources.position(span);
  const syntax::Position end = sources.position(span.file, span.end);
  return {{"file", sources.path(span.file)},
          {"line", begin.line},
          {"column", begin.column},
          {"end_line", end.line},
          {"end_column", end.column}};
}

Json diagnostic_as_json(const syntax::Diagnostic& diagnostic, const syntax::Sources& sources) {
  Json object = place_as_json(sources, diagnostic.span);
  object["severity"] = diagnostic.severity == syntax::Severity::error ? "error" : "warning";
  object["name"] = diagnostic.name;
  object["message"] = diagnostic.message;
  object["help"] = diagnostic.help;
  Json& notes = object["notes"] = Json::array();
  for (const syntax::Note& note : diagnostic.notes)
    notes.emplace_back(place_as_json(sources, note.span))["message"] = note.message;
  return object;
}

class Check : public Command {
  void describe(Options& options) override {
    options.add("PATH", paths_, "Source files, or folders of them; by default the project's folder");
    options.add("--json", json_, "Print the diagnostics as JSON, on standard output");
    options.add("--werror", warnings_fail_, "Fail on a warning too");
    add_import_option(options, compiler_.import_folders);
  }

  bool run() override {
    // Some limits, such as an agent's size, are found only by the later stages.
    compiler_.lowering.tests = true;
    compiler_.optimise = compiler_.keeps_ir = false;
    compiler_.cache_folder = driver::default_cache_folder();
    for (const std::string& path : paths_or_project(paths_)) check(path);
    if (json_) Console::out.line(json_line({{"errors", errors_}, {"warnings", warnings_}, {"diagnostics", rows_}}));
    return errors_ == 0 && (warnings_ == 0 || !warnings_fail_);
  }

  void check(const std::string& path) {
    std::string error;
    const std::optional<std::vector<std::string>> files = driver::find_sources({path}, error);
    if (!files) return report_unusable(path, error);
    for (const std::string& file : *files) {
      if (checked_.insert(driver::canonical_path(file)).second) report(driver::compile(file, compiler_));
    }
  }

  // It is a diagnostic like any other, so that `--json` has its object whatever is wrong.
  void report_unusable(const std::string& path, const std::string& message) {
    driver::Compilation nothing;
    nothing.diagnostics.error({nothing.sources.add(path, "")}, message).whole_file = true;
    report(nothing);
  }

  void report(const driver::Compilation& compilation) {
    const syntax::Sources& sources = compilation.sources;
    errors_ += compilation.diagnostics.error_count();
    warnings_ += compilation.diagnostics.warning_count();
    for (const syntax::Diagnostic& diagnostic : compilation.diagnostics.all()) {
      if (is_repeat(diagnostic, sources)) {
        --(diagnostic.severity == syntax::Severity::error ? errors_ : warnings_);
      } else if (json_) {
        rows_.push_back(diagnostic_as_json(diagnostic, sources));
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

  std::set<std::string> checked_;
  std::set<std::string> seen_;
  Json rows_ = Json::array();
  size_t errors_ = 0;
  size_t warnings_ = 0;
};

const Registration<Check> check_command("check", "Report errors and warnings");

}  // namespace
}  // namespace ruse::tools
