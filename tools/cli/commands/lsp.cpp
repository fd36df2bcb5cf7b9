#include "tools/cli/compiling.h"
#include "tools/lsp/serve.h"

namespace ruse::tools {
namespace {

class Lsp : public Command {
  void describe(Options& options) override {
    add_import_option(options, import_folders_);
    options.add("--stdio", uses_standard_streams_, "Changes nothing; some editors pass it");
  }

  bool run() override {
    try {
      return lsp::serve(import_folders_);
    } catch (const std::runtime_error& error) {
      throw Failure(error.what());
    }
  }

  std::vector<std::string> import_folders_;
  bool uses_standard_streams_ = true;
};

const Registration<Lsp> lsp_command("lsp", "Serve an editor, on standard input and output");

}  // namespace
}  // namespace ruse::tools
