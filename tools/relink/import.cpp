#include "tools/relink/import.h"

#include <filesystem>

#include "compiler/driver/compile.h"
#include "compiler/driver/files.h"
#include "compiler/syntax/decode.h"
#include "tools/format/format.h"
#include "tools/relink/reading/library.h"
#include "tools/relink/writing/program.h"

namespace ruse::relink {
namespace {

NameList read_names(const std::string& path, Import& import) {
  if (path.empty()) return {};
  const auto file = syntax::read_source(import.sources, path, import.diagnostics);
  if (!file) throw Refused();
  return NameList(import.sources.contents(*file));
}

std::string root_folder(const std::string& path, const Options& options, Report& report) {
  if (options.root.empty())
    return std::filesystem::path(driver::canonical_path(path)).parent_path().parent_path().string();
  std::error_code ignored;
  if (!std::filesystem::is_directory(options.root, ignored))
    report.refuse_file(options.root, "`--root` is not a folder");
  return options.root;
}

// A machine can be sound and still pass one of the language's own limits, such as the size of an agent.
void require_compiles(const std::string& path, const std::string& text, Report& report) {
  driver::Options options;
  options.overlay = [&](const std::string&) { return text; };
  options.reads_disk = false;
  options.last_stage = driver::Stage::lower;
  options.warnings = false;
  options.optimise = false;
  const driver::Compilation compilation = driver::compile("imported.ruse", options);
  if (compilation.succeeded()) return;
  report.refuse_file(path, "Ruse cannot express this machine: " + compilation.diagnostics.all().front().message);
}

std::string finished(const std::string& path, const std::string& draft, Report& report) {
  std::string text = format::format_text(draft).value_or(draft);
  require_compiles(path, text, report);
  return text;
}

// Nothing if no machine has a base, or if a base has a mistake, or passes a limit, that the patched machine does not.
std::optional<std::string> with_variants(const std::string& path, Library& library, const NameList& names,
                                         Report& report) {
  // The flattened form has said all that is true of the machines that run.
  report.mute();
  try {
    if (!library.load_bases()) return std::nullopt;
    return finished(path, write_with_variants(library, names, report), report);
  } catch (const Refused&) {
    return std::nullopt;
  }
}

}  // namespace

Import import_file(const std::string& path, const Options& options) {
  Import import;
  Report report(import.sources, import.diagnostics);
  try {
    const NameList names = read_names(options.names, import);
    Library library(root_folder(path, options, report), report);
    library.load(path);
    std::string flattened = finished(path, write_flattened(library, names, report), report);
    import.text = with_variants(path, library, names, report).value_or(std::move(flattened));
  } catch (const Refused&) {
    import.text.reset();
  }
  return import;
}

}  // namespace ruse::relink
