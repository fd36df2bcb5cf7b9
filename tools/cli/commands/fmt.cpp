#include "compiler/syntax/decode.h"
#include "compiler/syntax/parse.h"
#include "tools/cli/compiling.h"
#include "tools/cli/project.h"
#include "tools/common/escape.h"
#include "tools/format/format.h"
#include "tools/terminal/diagnostics.h"

namespace ruse::tools {
namespace {

class Fmt : public Command {
  void describe(Options& options) override {
    options.add("PATH", paths_, "Source files, or folders of them; by default the project. `-` formats standard input");
    options.add("--check", only_check_, "Change nothing; list the files that are not formatted, and fail if any");
  }

  bool run() override {
    bool succeeded = true;
    for (const std::string& path : find_sources_or_fail(paths_or_project(paths_))) {
      try {
        if (!format_file(path)) succeeded = false;
      } catch (const Failure& failure) {
        report_error(failure.what());
        succeeded = false;
      }
    }
    return succeeded;
  }

  bool format_file(const std::string& path) const {
    syntax::Sources sources;
    syntax::Diagnostics diagnostics;
    std::string bytes = path == "-" ? read_standard_input(syntax::max_source_bytes) : "";
    const auto file = path == "-" ? syntax::decode_source(sources, path, bytes, diagnostics)
                                  : syntax::read_source(sources, path, diagnostics, &bytes);
    const auto tree = file ? syntax::parse(sources, *file, diagnostics) : nullptr;
    if (diagnostics.has_errors()) {
      diagnostics.sort();
      show_diagnostics(diagnostics, sources);
      return false;
    }
    const std::string formatted = format::format(*tree);
    if (formatted.size() > syntax::max_source_bytes) {
      throw Failure("cannot format " + path + ": it would grow past the limit of 16 MiB a source file");
    }
    if (only_check_) {
      if (formatted != bytes) Console::out.line(printable(path) + " is not formatted");
      return formatted == bytes;
    }
    if (formatted != bytes || path == "-") write_output(path, formatted);
    return true;
  }

  std::vector<std::string> paths_;
  bool only_check_ = false;
};

const Registration<Fmt> fmt_command("fmt", "Format source files in place");

}  // namespace
}  // namespace ruse::tools
