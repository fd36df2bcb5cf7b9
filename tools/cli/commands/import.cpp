#include "tools/relink/import.h"

#include "tools/cli/compiling.h"
#include "tools/common/files.h"
#include "tools/terminal/diagnostics.h"

namespace ruse::tools {
namespace {

class Import : public Command {
  void describe(Options& options) override {
    const auto take_format = [](const std::string& text) { one_of<bool>(text, {{"relink", true}}); };
    options.add({"FORMAT", "`relink`: an FSM file of Granblue Fantasy: Relink", take_format}).required = true;
    options.add("FILE", path_, "The file, as MessagePack or JSON").required = true;
    options.add("-o,--output OUT", output_, "The source file to write; `-` is standard output").required = true;
    options.add("--root DIR", relink_.root, "Where the files that it calls or builds on are found");
    options.add("--names FILE", relink_.names, "Names, one a line, for the nodes' name hashes");
  }

  bool run() override {
    const relink::Import import = relink::import_file(path_, relink_);
    show_diagnostics(import.diagnostics, import.sources);
    if (!import.text) return false;
    std::vector<std::string> inputs;
    for (uint32_t file = 0; file < import.sources.count(); ++file) inputs.push_back(import.sources.path(file));
    protect_inputs(output_, inputs);
    write_output(output_, *import.text);
    return true;
  }

  std::string path_;
  std::string output_;
  relink::Options relink_;
};

const Registration<Import> import_command("import", "Convert another game's state machine to Ruse");

}  // namespace
}  // namespace ruse::tools
